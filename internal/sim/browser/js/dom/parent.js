// What elements, fragments and the document have in common: children, and searching among them.

const { collection, staticList } = require('dom/collections');
const { types, exception, checkInsertion, splice, replaceAll, toNode } = require('dom/mutation');
const { stateOf } = require('dom/node');
const page = require('native/page');
const tree = require('native/tree');

/**
 * The pseudo-classes that the selector engine cannot work out, and the elements that match each. While
 * a query runs, those carry an attribute that no program can set.
 * @type {[string, (node: any) => object[]][]}
 */
const markedClasses = [
  [':checked', (node) => tree.selectAll(tree.root(node), 'input, option').filter((/** @type {any} */ each) => each.checked ?? each.selected)],
  [':scope', (node) => [node.documentElement ?? node]],
];

/** The selector engine takes these for false, where they depend on the user or on a control's state. */
const unknownStates = /:(hover|active|focus|target|visited)/;

/**
 * Runs one of the tree's queries.
 * @param {string} query
 * @param {object} node
 * @param {unknown} selector
 * @returns {any}
 */
function select(query, node, selector) {
  const text = `${selector}`;
  const marks = markedClasses.filter(([name]) => text.includes(name)).map(([name, find]) => ({ name, mark: `is ${name.slice(1)}`, elements: find(node) }));
  const rewritten = marks.reduce((partly, { name, mark }) => partly.replaceAll(name, `[${escapeName(mark)}]`), text);
  for (const { mark, elements } of marks) for (const element of elements) tree.setAttribute(element, mark, '');
  const result = unknownStates.test(text) ? null : tree[query](node, rewritten);
  for (const { mark, elements } of marks) for (const element of elements) tree.setAttribute(element, mark, null);
  if (result !== null) return result;
  if (/[:&|]/.test(text)) host.unmodelled(`the selector ${text}`);
  throw exception('SyntaxError', `'${text}' is not a valid selector.`);
}

/**
 * Writes any text as an identifier of CSS.
 * @param {string} name
 */
function escapeName(name) {
  return name.replace(/^-?\d|^-$|[^\w\u0080-\uffff-]/g, (odd) => [...odd].map((character) => `\\${character.charCodeAt(0).toString(16)} `).join(''));
}

/**
 * @param {object} root
 * @param {unknown} selector
 */
function findFirst(root, selector) {
  return select('selectFirst', root, selector)[0] ?? (page.hasStandIns ? require('dom/stand-ins').invent(root, `${selector}`) : null);
}

/**
 * @param {object} root
 * @param {unknown} selector
 * @returns {any[]}
 */
function findAll(root, selector) {
  findFirst(root, selector);
  return select('selectAll', root, selector);
}

/**
 * @param {object} root
 * @param {string} selector
 */
function findLive(root, selector) {
  findFirst(root, selector);
  return collection(() => tree.selectAll(root, selector));
}

/**
 * @param {object} parent
 * @returns {any[]}
 */
function childElements(parent) {
  return tree.children(parent).filter((/** @type {any} */ child) => child.nodeType === types.ELEMENT);
}

/**
 * @param {string} method
 * @param {object} parent
 * @param {unknown[]} items
 */
function toChild(method, parent, items) {
  const node = toNode(items);
  checkInsertion(method, parent, node, null);
  return node;
}

class ParentNode {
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
class SearchByName {
  /** @param {unknown} name */
  getElementsByTagName(name) { return findLive(this, name === '*' ? name : escapeName(`${name}`) || ':not(*)'); }

  /** @param {unknown} names */
  getElementsByClassName(names) {
    return findLive(this, `${names}`.match(/\S+/g)?.map((name) => `.${escapeName(name)}`).join('') ?? ':not(*)');
  }
}

/** For fragments and the document. */
class SearchById {
  /** @param {unknown} id */
  getElementById(id) { return id === '' ? null : findFirst(this, `#${escapeName(`${id}`)}`); }
}

/**
 * Copies the members of some classes into another.
 * @param {{prototype: object}} target
 * @param {{prototype: object}[]} mixins
 */
function include(target, ...mixins) {
  for (const { prototype } of mixins) {
    const members = Object.getOwnPropertyDescriptors(prototype);
    Reflect.deleteProperty(members, 'constructor');
    Object.defineProperties(target.prototype, members);
  }
}

module.exports = { ParentNode, SearchByName, SearchById, include, select, escapeName, findFirst, findLive };
