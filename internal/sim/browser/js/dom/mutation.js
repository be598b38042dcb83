// Every change to a tree goes through this file, which follows the DOM standard's algorithms.

const { changes } = require('dom/collections');
const { types, isElement } = require('dom/state');
const { exception } = require('interface');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */

/**
 * @typedef {object} Change What a MutationRecord says beside its type and target.
 * @property {Node[]} [addedNodes]
 * @property {Node[]} [removedNodes]
 * @property {Node | null} [previousSibling]
 * @property {Node | null} [nextSibling]
 * @property {string} [attributeName]
 * @property {string | null} [oldValue]
 */

/**
 * @typedef {object} Watcher
 * @property {(type: 'childList' | 'attributes' | 'characterData', target: Node, change: Change) => void} [changed]
 * @property {(node: Node) => void} [made] A tree has been parsed or cloned.
 * @property {(element: Element) => void} [parsed] The parser has inserted it, still empty, in a page.
 * @property {(node: Node) => void} [removing] It may run the program's listeners.
 * @property {(node: Node, parent: Node) => void} [removed]
 * @property {(node: Node, parent: Node) => void} [inserted]
 * @property {(element: Element, name: string, value: string | null, oldValue: string | null) => void} [attributeChanged]
 * @property {() => void} [settled] The program's call is about to return.
 */

/**
 * Each feature adds its own when it is first used.
 * @type {Watcher[]}
 */
const watchers = [];

function settle() {
  for (const watcher of watchers) watcher.settled?.();
}

/** @param {Node} node */
function noteMade(node) {
  for (const watcher of watchers) watcher.made?.(node);
}

/**
 * @param {Node} node
 * @param {Node | null} other
 */
function contains(node, other) {
  while (other && other !== node) other = tree.parent(other);
  return other === node;
}

/**
 * @param {string} method
 * @param {unknown} node
 */
function checkNode(method, node) {
  if (!tree.isNode(node)) throw new TypeError(`Failed to execute '${method}' on 'Node': parameter 1 is not of type 'Node'.`);
}

/**
 * @param {string} method
 * @param {Node} parent
 * @param {Node} node
 * @param {Node | null} child The node's future neighbour.
 */
function checkInsertion(method, parent, node, child) {
  checkNode(method, node);
  const [failure, { nodeType }] = [`Failed to execute '${method}' on 'Node':`, parent];
  if (nodeType !== types.ELEMENT && nodeType !== types.FRAGMENT && nodeType !== types.DOCUMENT) {
    throw exception('HierarchyRequestError', `${failure} This node type does not support this method.`);
  }
  if (contains(node, parent)) throw exception('HierarchyRequestError', `${failure} The new child element contains the parent.`);
  if (child && tree.parent(child) !== parent) throw exception('NotFoundError', `${failure} The node before which the new node is to be inserted is not a child of this node.`);
  if (nodeType === types.DOCUMENT && node.nodeType !== types.COMMENT && tree.children(parent).some(isElement)) {
    throw exception('HierarchyRequestError', `${failure} Only one element on document allowed.`);
  }
}

/**
 * @param {Node} parent
 * @param {Node[]} addedNodes
 * @param {Node[]} removedNodes
 * @param {Node | null} previousSibling
 * @param {Node | null} nextSibling
 */
function recordChildren(parent, addedNodes, removedNodes, previousSibling, nextSibling) {
  changes.count++;
  if (addedNodes.length + removedNodes.length === 0) return;
  for (const watcher of watchers) watcher.changed?.('childList', parent, { addedNodes, removedNodes, previousSibling, nextSibling });
}

/**
 * Takes a node out of its parent without a record.
 * @param {Node} node
 * @param {Node} parent
 */
function detach(node, parent) {
  tree.remove(node);
  for (const watcher of watchers) watcher.removed?.(node, parent);
}

/** @param {Node} node */
function announceRemoval(node) {
  for (const watcher of watchers) watcher.removing?.(node);
}

/** @param {Node} node */
function free(node) {
  const parent = tree.parent(node);
  if (!parent) return;
  announceRemoval(node);
  const [previous, next] = [tree.previous(node), tree.next(node)];
  detach(node, parent);
  recordChildren(parent, [], [node], previous, next);
}

/** @param {Node} node */
function remove(node) {
  free(node);
  settle();
}

/**
 * Frees a node for insertion, or the children of a fragment.
 * @param {Node} node
 */
function take(node) {
  if (node.nodeType !== types.FRAGMENT) {
    free(node);
    return [node];
  }
  const children = tree.children(node);
  for (const child of children) detach(child, node);
  recordChildren(node, [], children, null, null);
  return children;
}

/**
 * Puts a node in the place of some adjacent children, or before one, with a single record.
 * @param {Node} parent
 * @param {Node | null} node
 * @param {Node | null} before
 * @param {Node[]} [replaced]
 */
function splice(parent, node, before, replaced = []) {
  if (node && before === node) before = tree.next(node);
  const added = node ? take(node) : [];
  replaced.forEach(announceRemoval);
  if (before && tree.parent(before) !== parent) host.stop('browser.moved-during-insertion');
  const removed = replaced.filter((child) => tree.parent(child) === parent);
  for (const child of removed) detach(child, parent);
  const previous = before ? tree.previous(before) : tree.last(parent);
  for (const child of added) tree.insert(parent, child, before);
  recordChildren(parent, added, removed, previous, before);
  for (const child of added) for (const watcher of watchers) watcher.inserted?.(child, parent);
  settle();
}

/**
 * @param {Node} parent
 * @param {Node | null} node
 */
function replaceAll(parent, node) {
  splice(parent, node, null, tree.children(parent));
}

/**
 * Turns the arguments of append and its kind into one node.
 * @param {unknown[]} items
 */
function toNode(items) {
  const nodes = items.map((item) => (tree.isNode(item) ? item : tree.create(types.TEXT, `${item}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = tree.create(types.FRAGMENT, '');
  for (const node of nodes) for (const each of take(node)) tree.insert(fragment, each, null);
  return fragment;
}

/**
 * @param {Node} node
 * @param {string} data
 */
function setData(node, data) {
  const oldValue = tree.data(node);
  tree.setData(node, data);
  for (const watcher of watchers) watcher.changed?.('characterData', node, { oldValue });
}

/**
 * @param {Element} element
 * @param {string} attributeName
 * @param {string | null} value Null removes the attribute.
 */
function setAttribute(element, attributeName, value) {
  const oldValue = tree.attribute(element, attributeName);
  if (oldValue === null && value === null) return;
  tree.setAttribute(element, attributeName, value);
  changes.count++;
  for (const watcher of watchers) watcher.changed?.('attributes', element, { attributeName, oldValue });
  for (const watcher of watchers) watcher.attributeChanged?.(element, attributeName, value, oldValue);
  settle();
}

module.exports = {
  watchers, settle, noteMade, contains, checkNode, checkInsertion, recordChildren, remove, splice, replaceAll, toNode, setData, setAttribute,
};
