// Every change to a tree goes through this file, which follows the DOM standard's algorithms.

const { changes } = require('dom/collections');
const tree = require('native/tree');

const types = { ELEMENT: 1, TEXT: 3, COMMENT: 8, DOCUMENT: 9, DOCTYPE: 10, FRAGMENT: 11 };

/** Who hears of changes. */
const watchers = {
  /**
   * Set by the first MutationObserver.
   * @type {{record: (type: string, target: any, details: object) => void, removed: (node: any, parent: any) => void} | undefined}
   */
  observers: undefined,
  /** @type {(parent: any, node: any) => void} */
  inserted: () => {},
  /** @type {(node: any) => void} */
  removing: () => {},
  /** @type {(element: any, name: string, value: string | null) => void} */
  attributeChanged: () => {},
};

/**
 * @param {string} name
 * @param {string} message
 */
function exception(name, message) {
  return new (require('dom-exception').DOMException)(message, name);
}

/**
 * @param {any} node
 * @param {any} other
 */
function contains(node, other) {
  while (other && other !== node) other = tree.parent(other);
  return other === node;
}

/**
 * @param {string} method
 * @param {any} node
 */
function checkNode(method, node) {
  if (!tree.isNode(node)) throw new TypeError(`Failed to execute '${method}' on 'Node': parameter 1 is not of type 'Node'.`);
}

/**
 * @param {string} method
 * @param {any} parent
 * @param {any} node
 * @param {any} child The node's future neighbour, or null.
 */
function checkInsertion(method, parent, node, child) {
  checkNode(method, node);
  const failure = `Failed to execute '${method}' on 'Node':`;
  if (![types.ELEMENT, types.FRAGMENT, types.DOCUMENT].includes(parent.nodeType)) throw exception('HierarchyRequestError', `${failure} This node type does not support this method.`);
  if (contains(node, parent)) throw exception('HierarchyRequestError', `${failure} The new child element contains the parent.`);
  if (child && tree.parent(child) !== parent) throw exception('NotFoundError', `${failure} The node before which the new node is to be inserted is not a child of this node.`);
  if (parent.nodeType === types.DOCUMENT && node.nodeType !== types.COMMENT && parent.documentElement) {
    throw exception('HierarchyRequestError', `${failure} Only one element on document allowed.`);
  }
}

/**
 * @param {any} parent
 * @param {any[]} addedNodes
 * @param {any[]} removedNodes
 * @param {any} previousSibling
 * @param {any} nextSibling
 */
function recordChildren(parent, addedNodes, removedNodes, previousSibling, nextSibling) {
  changes.count++;
  if (addedNodes.length + removedNodes.length > 0) watchers.observers?.record('childList', parent, { addedNodes, removedNodes, previousSibling, nextSibling });
}

/**
 * Takes a node out of its parent without a record.
 * @param {any} node
 */
function detach(node) {
  watchers.observers?.removed(node, tree.parent(node));
  tree.remove(node);
}

/** @param {any} node */
function remove(node) {
  const parent = tree.parent(node);
  if (!parent) return;
  watchers.removing(node);
  const [previous, next] = [tree.previous(node), tree.next(node)];
  detach(node);
  recordChildren(parent, [], [node], previous, next);
}

/**
 * Frees a node for insertion, or the children of a fragment.
 * @param {any} node
 * @returns {any[]}
 */
function take(node) {
  if (node.nodeType !== types.FRAGMENT) {
    remove(node);
    return [node];
  }
  const children = tree.children(node);
  children.forEach(detach);
  recordChildren(node, [], children, null, null);
  return children;
}

/**
 * Puts a node in the place of some adjacent children, or before one, with a single record.
 * @param {any} parent
 * @param {any} node What to insert, or null.
 * @param {any} before
 * @param {any[]} [replaced]
 */
function splice(parent, node, before, replaced = []) {
  if (node && before === node) before = tree.next(node);
  const added = node ? take(node) : [];
  replaced.forEach(watchers.removing);
  if (before && tree.parent(before) !== parent) host.unmodelled('moving an element from a blur listener during an insertion beside it');
  const removed = replaced.filter((child) => tree.parent(child) === parent);
  removed.forEach(detach);
  const previous = watchers.observers && (before ? tree.previous(before) : tree.last(parent));
  for (const child of added) tree.insert(parent, child, before);
  recordChildren(parent, added, removed, previous, before);
  for (const child of added) watchers.inserted(parent, child);
}

/**
 * @param {any} parent
 * @param {any} node What to insert, or null.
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
  for (const node of nodes) splice(fragment, node, null);
  return fragment;
}

/**
 * @param {any} node
 * @param {string} data
 */
function setData(node, data) {
  const oldValue = tree.data(node);
  tree.setData(node, data);
  watchers.observers?.record('characterData', node, { oldValue });
}

/**
 * @param {any} element
 * @param {string} attributeName
 * @param {string | null} value Null removes the attribute.
 */
function setAttribute(element, attributeName, value) {
  const oldValue = tree.attribute(element, attributeName);
  if (oldValue === null && value === null) return;
  tree.setAttribute(element, attributeName, value);
  changes.count++;
  watchers.observers?.record('attributes', element, { attributeName, oldValue });
  watchers.attributeChanged(element, attributeName, value);
}

module.exports = { types, watchers, exception, contains, checkNode, checkInsertion, recordChildren, remove, splice, replaceAll, toNode, setData, setAttribute };
