// What elements, fragments and the document have in common: children, and searching among them.

const { collection, staticList } = require('dom/collections');
const { checkInsertion, splice, replaceAll, toNode } = require('dom/mutation');
const { Node } = require('dom/node');
const { escapeName, findAll, findFirst, findLive } = require('dom/selectors');
const { stateOf, isElement } = require('dom/state');
const tree = require('native/tree');

/** @param {Node} parent */
const childElements = (parent) => tree.children(parent).filter(isElement);

/**
 * @param {string} method
 * @param {Node} parent
 * @param {unknown[]} items
 */
function toChild(method, parent, items) {
  const node = toNode(items);
  checkInsertion(method, parent, node, null);
  return node;
}

class ParentNode extends Node {
  get children() { return (stateOf(this).children ??= collection(() => childElements(this))); }
  get childElementCount() { return childElements(this).length; }
  get firstElementChild() { return childElements(this)[0] ?? null; }
  get lastElementChild() { return childElements(this).at(-1) ?? null; }

  /** @param {unknown[]} items */
  append(...items) { splice(this, toChild('append', this, items), null); }

  /** @param {unknown[]} items */
  prepend(...items) { splice(this, toChild('prepend', this, items), tree.first(this)); }

  /** @param {unknown[]} items */
  replaceChildren(...items) { replaceAll(this, toChild('replaceChildren', this, items)); }

  /** @param {unknown} selector */
  querySelector(selector) { return findFirst(this, selector); }

  /** @param {unknown} selector */
  querySelectorAll(selector) { return staticList(findAll(this, selector)); }
}

/** For elements and the document. */
class SearchByName extends Node {
  /** @param {unknown} name */
  getElementsByTagName(name) { return findLive(this, name === '*' ? name : escapeName(`${name}`) || ':not(*)'); }

  /** @param {unknown} names */
  getElementsByClassName(names) {
    return findLive(this, `${names}`.match(/\S+/g)?.map((name) => `.${escapeName(name)}`).join('') ?? ':not(*)');
  }
}

/** For fragments and the document. */
class SearchById extends Node {
  /** @param {unknown} id */
  getElementById(id) { return id === '' ? null : findFirst(this, `#${escapeName(`${id}`)}`); }
}

module.exports = { ParentNode, SearchByName, SearchById };
