// Node and the nodes that are not elements. The tree itself is kept in Go, which makes these objects
// without calling their constructors.

const { liveList } = require('dom/collections');
const { types, exception, contains, checkNode, checkInsertion, remove, splice, replaceAll, toNode, setData } = require('dom/mutation');
const { EventTarget } = require('event-target');
const { expose } = require('interface');
const tree = require('native/tree');

/** @type {WeakMap<object, Record<string, any>>} */
const states = new WeakMap();

/**
 * Gives what a node remembers beside its attributes, such as an input's value.
 * @param {object} node
 */
function stateOf(node) {
  const state = states.get(node) ?? {};
  states.set(node, state);
  return state;
}

/**
 * @param {any} node
 * @param {boolean} deep
 */
function clone(node, deep) {
  if (node.nodeType === types.DOCUMENT) host.unmodelled('cloning the document');
  const copy = tree.create(node.nodeType, tree.data(node), tree.namespace(node));
  for (const name of tree.attributeNames(node)) copy.setAttribute(name, tree.attribute(node, name));
  const { value, checked } = stateOf(node);
  Object.assign(stateOf(copy), { value, checked });
  const [from, to] = node.localName === 'template' ? [node.content, copy.content] : [node, copy];
  for (const child of deep ? tree.children(from) : []) tree.insert(to, clone(child, true), null);
  return copy;
}

class Node extends EventTarget {
  constructor() {
    super();
    if (![Text, Comment, DocumentFragment].includes(/** @type {any} */ (new.target))) throw new TypeError('Illegal constructor');
  }

  /** @returns {number} */
  get nodeType() { return 0; }
  get parentNode() { return tree.parent(this); }
  get parentElement() { return tree.parent(this)?.nodeType === types.ELEMENT ? tree.parent(this) : null; }
  get firstChild() { return tree.first(this); }
  get lastChild() { return tree.last(this); }
  get nextSibling() { return tree.next(this); }
  get previousSibling() { return tree.previous(this); }
  get childNodes() { return (stateOf(this).childNodes ??= liveList(() => tree.children(this))); }
  get isConnected() { return tree.root(this).nodeType === types.DOCUMENT; }
  get ownerDocument() { return this.nodeType === types.DOCUMENT ? null : require('dom/document').document; }

  /** @returns {string | null} */
  get nodeValue() { return null; }
  set nodeValue(_ignored) { /* Only text and comments have one. */ }

  /** @returns {string | null} */
  get textContent() { return this.nodeType === types.DOCUMENT ? null : tree.text(this); }
  set textContent(value) {
    const text = `${value ?? ''}`;
    if (this.nodeType !== types.DOCUMENT) replaceAll(this, text === '' ? null : tree.create(types.TEXT, text));
  }

  hasChildNodes() { return tree.first(this) !== null; }
  getRootNode() { return tree.root(this); }
  cloneNode(deep = false) { return clone(this, deep); }

  /** @param {unknown} other */
  contains(other) { return contains(this, other); }

  /** @param {unknown} other */
  isSameNode(other) { return this === other; }

  /** @param {unknown} node */
  appendChild(node) {
    checkInsertion('appendChild', this, node, null);
    splice(this, node, null);
    return node;
  }

  /**
   * @param {unknown} node
   * @param {unknown} child
   */
  insertBefore(node, child) {
    checkInsertion('insertBefore', this, node, child);
    splice(this, node, child ?? null);
    return node;
  }

  /**
   * @param {unknown} node
   * @param {unknown} child
   */
  replaceChild(node, child) {
    checkInsertion('replaceChild', this, node, child);
    splice(this, node, tree.next(child), [child]);
    return child;
  }

  /** @param {unknown} child */
  removeChild(child) {
    checkNode('removeChild', child);
    if (tree.parent(child) !== this) throw exception('NotFoundError', "Failed to execute 'removeChild' on 'Node': The node to be removed is not a child of this node.");
    remove(child);
    return child;
  }
}

const constants = { ELEMENT_NODE: 1, ATTRIBUTE_NODE: 2, TEXT_NODE: 3, COMMENT_NODE: 8, DOCUMENT_NODE: 9, DOCUMENT_TYPE_NODE: 10, DOCUMENT_FRAGMENT_NODE: 11 };
for (const [name, value] of Object.entries(constants)) {
  for (const holder of [Node, Node.prototype]) Object.defineProperty(holder, name, { value });
}

/**
 * @param {object} node
 * @param {(node: object) => any} step
 */
function elementFrom(node, step) {
  let other = step(node);
  while (other && other.nodeType !== types.ELEMENT) other = step(other);
  return other;
}

/**
 * Inserts items beside a node, or in its place.
 * @param {object} node
 * @param {unknown[]} items
 * @param {'before' | 'after' | 'replaceWith'} method
 */
function insertBeside(node, items, method) {
  const [parent, step] = [tree.parent(node), method === 'before' ? tree.previous : tree.next];
  if (!parent) return;
  let anchor = step(node);
  while (anchor && items.includes(anchor)) anchor = step(anchor);
  const inserted = toNode(items);
  checkInsertion(method, parent, inserted, null);
  if (method === 'before') splice(parent, inserted, anchor ? tree.next(anchor) : tree.first(parent));
  else splice(parent, inserted, anchor, method === 'replaceWith' ? [node] : []);
}

/** What elements, text and comments have in common. */
class ChildNode extends Node {
  get nextElementSibling() { return elementFrom(this, tree.next); }
  get previousElementSibling() { return elementFrom(this, tree.previous); }

  /** @param {unknown[]} items */
  before(...items) { insertBeside(this, items, 'before'); }

  /** @param {unknown[]} items */
  after(...items) { insertBeside(this, items, 'after'); }

  /** @param {unknown[]} items */
  replaceWith(...items) { insertBeside(this, items, 'replaceWith'); }

  remove() { remove(this); }
}

class CharacterData extends ChildNode {
  /** @returns {string} */
  get data() { return tree.data(this); }
  set data(value) { setData(this, value === null ? '' : `${value}`); }
  get nodeValue() { return this.data; }
  set nodeValue(value) { this.data = value ?? ''; }
  get textContent() { return this.data; }
  set textContent(value) { this.data = value ?? ''; }
  get length() { return this.data.length; }

  /** @param {unknown} data */
  appendData(data) { this.data += `${data}`; }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return this.nodeType === types.TEXT ? JSON.stringify(this.data) : `<!--${this.data}-->`;
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    super();
    return tree.create(types.TEXT, `${data}`);
  }

  get nodeType() { return types.TEXT; }
  get nodeName() { return '#text'; }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super();
    return tree.create(types.COMMENT, `${data}`);
  }

  get nodeType() { return types.COMMENT; }
  get nodeName() { return '#comment'; }
}

class DocumentType extends ChildNode {
  get nodeType() { return types.DOCTYPE; }
  get nodeName() { return tree.data(this); }
  get name() { return tree.data(this); }
}

class DocumentFragment extends Node {
  constructor() {
    super();
    return tree.create(types.FRAGMENT, '');
  }

  get nodeType() { return types.FRAGMENT; }
  get nodeName() { return '#document-fragment'; }
}

module.exports = { ...expose({ Node, CharacterData, Text, Comment, DocumentType, DocumentFragment }), ChildNode, stateOf };
