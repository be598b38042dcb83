// What nodes remember, and the questions about their place that all other files ask.

const tree = require('native/tree');

/** @import { Document, Element, Node, State } from 'dom/types' */

const types = /** @type {const} */ ({ ELEMENT: 1, TEXT: 3, COMMENT: 8, DOCUMENT: 9, DOCTYPE: 10, FRAGMENT: 11 });

/** @type {WeakMap<object, State>} */
const states = new WeakMap();

/** @param {object} node */
function stateOf(node) {
  let state = states.get(node);
  if (!state) states.set(node, (state = {}));
  return state;
}

/**
 * @param {Node | null} node
 * @returns {node is Element}
 */
const isElement = (node) => node?.nodeType === types.ELEMENT;

/**
 * @param {Node} node
 * @returns {boolean}
 */
const isConnected = (node) => tree.outermost(node).nodeType === types.DOCUMENT;

/**
 * A node that is in no document belongs to the top one.
 * @param {Node} node
 * @returns {Document}
 */
const documentOf = (node) => (isConnected(node) ? /** @type {Document} */ (tree.outermost(node)) : tree.top());

/**
 * @param {Node} node
 * @returns {object}
 */
const windowOf = (node) => stateOf(documentOf(node)).window ?? globalThis;

/**
 * @param {Node} node
 * @param {string} name
 */
const has = (node, name) => tree.attribute(node, name) !== null;

/**
 * Lists a node and what is around it, through shadow roots, from the inside out.
 * @param {Node | null} node
 */
function pathOf(node) {
  const path = [];
  for (; node; node = tree.parent(node) ?? tree.host(node)) path.push(node);
  return path;
}

/** Set by the first attachShadow. Until then no search needs to look for shadow roots. */
const shadows = { exist: false };

/**
 * Lists the elements that match in and under a node, inside shadow roots too.
 * @param {Node} node
 * @param {string} selector
 * @returns {Element[]}
 */
function elementsIn(node, selector) {
  const own = isElement(node) && tree.matches(node, selector) ? [node] : [];
  if (!shadows.exist) return tree.first(node) ? [...own, ...tree.selectAll(node, selector)] : own;
  return [...own, ...[stateOf(node).shadowRoot ?? [], tree.children(node)].flat().flatMap((child) => elementsIn(child, selector))];
}

module.exports = { types, stateOf, isElement, isConnected, documentOf, windowOf, has, pathOf, shadows, elementsIn };
