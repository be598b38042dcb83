// TreeWalker, in the order of the document. Template libraries find their bindings with it.

const { expose, internal, refuseConstruction } = require('interface');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */
/** @typedef {((node: Node) => number) | {acceptNode(node: Node): number} | null} Filter */

const NodeFilter = {
  FILTER_ACCEPT: 1, FILTER_REJECT: 2, FILTER_SKIP: 3,
  SHOW_ALL: 0xffffffff, SHOW_ELEMENT: 1, SHOW_ATTRIBUTE: 2, SHOW_TEXT: 4, SHOW_CDATA_SECTION: 8, SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80, SHOW_DOCUMENT: 0x100, SHOW_DOCUMENT_TYPE: 0x200, SHOW_DOCUMENT_FRAGMENT: 0x400,
};

class TreeWalker {
  /**
   * @param {symbol} key
   * @param {Node} root
   * @param {number} whatToShow
   * @param {Filter} filter
   */
  constructor(key, root, whatToShow, filter) {
    refuseConstruction(key, 'TreeWalker');
    this.root = this.currentNode = root;
    this.whatToShow = whatToShow >>> 0;
    this.filter = filter;
  }

  /** @param {Node} node */
  #judge(node) {
    const { filter } = this;
    if (!(this.whatToShow & (1 << (node.nodeType - 1)))) return NodeFilter.FILTER_SKIP;
    return filter ? Number(typeof filter === 'function' ? filter(node) : filter.acceptNode(node)) : NodeFilter.FILTER_ACCEPT;
  }

  /** @param {Node} node */
  #after(node) {
    for (let at = /** @type {Node | null} */ (node); at && at !== this.root; at = tree.parent(at)) if (tree.next(at)) return tree.next(at);
    return null;
  }

  nextNode() {
    let [node, verdict] = [/** @type {Node | null} */ (this.currentNode), NodeFilter.FILTER_SKIP];
    while (node && verdict !== NodeFilter.FILTER_ACCEPT) {
      node = (verdict === NodeFilter.FILTER_REJECT ? null : tree.first(node)) ?? this.#after(node);
      if (node) verdict = this.#judge(node);
    }
    this.currentNode = node ?? this.currentNode;
    return node;
  }
}

module.exports = { ...expose({ TreeWalker }), NodeFilter, newWalker: (/** @type {[Node, number, Filter]} */ ...parts) => new TreeWalker(internal, ...parts) };
