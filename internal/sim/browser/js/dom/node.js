// Node and the nodes that are not elements. The tree itself is kept in Go, which makes these objects
// without calling their constructors.

const { liveList } = require('dom/collections');
const { contains, checkNode, checkInsertion, noteMade, remove, settle, splice, replaceAll, toNode, setData } = require('dom/mutation');
const { types, stateOf, documentOf, isConnected, isElement, pathOf } = require('dom/state');
const { EventTarget } = require('event-target');
const { expose, defineConstants, exception } = require('interface');
const loading = require('native/loading');
const tree = require('native/tree');

/**
 * @param {Node} node
 * @param {boolean} deep
 * @returns {Node}
 */
function copyOf(node, deep) {
  if (node.nodeType === types.DOCUMENT) host.stop('browser.document-clone');
  const copy = tree.create(node.nodeType, tree.data(node), tree.namespace(node));
  for (const name of tree.attributeNames(node)) tree.setAttribute(copy, name, tree.attribute(node, name));
  if (isElement(copy)) require('dom/behaviours').adoptHandlers(copy);
  if (loading.hasStarted(node)) loading.markStarted(copy);
  const { value, checked, is } = stateOf(node);
  Object.assign(stateOf(copy), { value, checked, is });
  const [from, to] = isElement(node) && node.localName === 'template' ? [tree.content(node), tree.content(copy)] : [node, copy];
  for (const child of deep ? tree.children(from) : []) tree.insert(to, copyOf(child, true), null);
  return copy;
}

/**
 * @param {Node} node
 * @param {boolean} deep
 * @param {boolean | undefined} isInert Whether the copy is still a template's, and so does nothing.
 */
function clone(node, deep, isInert) {
  const copy = copyOf(node, deep);
  if (!isInert) noteMade(copy);
  settle();
  return copy;
}

const positions = { DISCONNECTED: 1, PRECEDING: 2, FOLLOWING: 4, CONTAINS: 8, CONTAINED_BY: 16, IMPLEMENTATION_SPECIFIC: 32 };

/**
 * @param {Node} node
 * @param {Node} other
 */
function comparePosition(node, other) {
  const [mine, theirs] = [pathOf(node).reverse(), pathOf(other).reverse()];
  if (mine[0] !== theirs[0]) return positions.DISCONNECTED + positions.IMPLEMENTATION_SPECIFIC + positions.FOLLOWING;
  const fork = mine.findIndex((each, depth) => each !== theirs[depth]);
  if (fork < 0) return node === other ? 0 : positions.CONTAINED_BY + positions.FOLLOWING;
  if (fork === theirs.length) return positions.CONTAINS + positions.PRECEDING;
  const siblings = tree.children(mine[fork - 1]);
  return siblings.indexOf(theirs[fork]) < siblings.indexOf(mine[fork]) ? positions.PRECEDING : positions.FOLLOWING;
}

class Node extends EventTarget {
  constructor() {
    super();
    if (![Text, Comment, DocumentFragment].some((kind) => kind.prototype === new.target.prototype)) throw new TypeError('Illegal constructor');
  }

  /** @returns {number} */
  get nodeType() { return 0; }
  get parentNode() { return tree.parent(this); }
  /** @returns {Node | null} */
  get parentElement() { return isElement(tree.parent(this)) ? tree.parent(this) : null; }
  get firstChild() { return tree.first(this); }
  get lastChild() { return tree.last(this); }
  get nextSibling() { return tree.next(this); }
  get previousSibling() { return tree.previous(this); }
  /** @returns {object} */
  get childNodes() { return (stateOf(this).childNodes ??= liveList(() => tree.children(this))); }
  get isConnected() { return isConnected(this); }
  get ownerDocument() { return this.nodeType === types.DOCUMENT ? null : documentOf(this); }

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
  getRootNode({ composed = false } = {}) { return composed ? tree.outermost(this) : tree.root(this); }
  cloneNode(deep = false) { return clone(this, deep, stateOf(tree.root(this)).isInert); }

  /** @param {Node} other */
  compareDocumentPosition(other) { return comparePosition(this, other); }

  /** @param {Node | null} other */
  contains(other) { return contains(this, other); }

  /** @param {unknown} other */
  isSameNode(other) { return this === other; }

  /** @param {Node} node */
  appendChild(node) {
    checkInsertion('appendChild', this, node, null);
    splice(this, node, null);
    return node;
  }

  /**
   * @param {Node} node
   * @param {Node} child
   */
  insertBefore(node, child) {
    checkInsertion('insertBefore', this, node, child);
    splice(this, node, child ?? null);
    return node;
  }

  /**
   * @param {Node} node
   * @param {Node} child
   */
  replaceChild(node, child) {
    checkInsertion('replaceChild', this, node, child);
    splice(this, node, tree.next(child), [child]);
    return child;
  }

  /** @param {Node} child */
  removeChild(child) {
    checkNode('removeChild', child);
    if (tree.parent(child) !== this) throw exception('NotFoundError', "Failed to execute 'removeChild' on 'Node': The node to be removed is not a child of this node.");
    remove(child);
    return child;
  }
}

defineConstants(Node, {
  ELEMENT_NODE: 1, ATTRIBUTE_NODE: 2, TEXT_NODE: 3, CDATA_SECTION_NODE: 4, ENTITY_REFERENCE_NODE: 5, ENTITY_NODE: 6, PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8, DOCUMENT_NODE: 9, DOCUMENT_TYPE_NODE: 10, DOCUMENT_FRAGMENT_NODE: 11, NOTATION_NODE: 12,
  ...Object.fromEntries(Object.entries(positions).map(([name, bit]) => [`DOCUMENT_POSITION_${name}`, bit])),
});

/**
 * @param {Node} node
 * @param {(node: Node) => Node | null} step
 */
function elementFrom(node, step) {
  let other = step(node);
  while (other && other.nodeType !== types.ELEMENT) other = step(other);
  return other;
}

/**
 * Inserts items beside a node, or in its place.
 * @param {Node} node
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
  /** @returns {Node | null} */
  get assignedSlot() {
    const slot = require('dom/shadow').slotOf(this);
    return slot && stateOf(tree.root(slot)).shadowMode === 'open' ? slot : null;
  }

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
    return /** @type {Text} */ (tree.create(types.TEXT, `${data}`));
  }

  get nodeType() { return types.TEXT; }
  get nodeName() { return '#text'; }

  /** @param {number} offset */
  splitText(offset) {
    if (offset > this.length) throw exception('IndexSizeError', `Failed to execute 'splitText' on 'Text': The offset ${offset} is larger than the Text node's length.`);
    const rest = new Text(this.data.slice(offset));
    this.data = this.data.slice(0, offset);
    this.after(rest);
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super();
    return /** @type {Comment} */ (tree.create(types.COMMENT, `${data}`));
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
    return /** @type {DocumentFragment} */ (tree.create(types.FRAGMENT, ''));
  }

  get nodeType() { return types.FRAGMENT; }
  get nodeName() { return '#document-fragment'; }
}

expose({ Node, CharacterData, Text, Comment, DocumentType, DocumentFragment });

module.exports = { Node, ChildNode, CharacterData, Text, Comment, DocumentType, DocumentFragment, clone };
