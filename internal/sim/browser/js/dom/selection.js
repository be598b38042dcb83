// The document's selection, as far as a script sets it. Its changes in one task share one
// selectionchange event. Where a user's click or the focus has put it is not known.

const { contains, noteMade, settle, watchers } = require('dom/mutation');
const { types, isConnected, isElement, stateOf } = require('dom/state');
const { queueSelectionChange } = require('dom/text-selection');
const { wouldFire } = require('dom/unfired');
const { expose, defineConstants, exception, internal, refuseConstruction } = require('interface');
const tree = require('native/tree');

/** @import { Node } from 'dom/types' */
/** @typedef {[node: Node, offset: number]} Point */

/** @param {Node} node */
const holdsText = (node) => node.nodeValue !== null;

/** @param {Node} node */
const lengthOf = (node) => (holdsText(node) ? tree.data(node).length : tree.children(node).length);

/**
 * @param {Node} node
 * @param {unknown} offset
 * @returns {Point}
 */
function pointAt(node, offset) {
  if (Number(offset) >>> 0 > lengthOf(node)) throw exception('IndexSizeError', `The offset ${offset} is larger than the node's length (${lengthOf(node)}).`);
  return [node, Number(offset) >>> 0];
}

/**
 * @param {Point} one
 * @param {Point} other
 */
const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @type {WeakMap<Range, Point[]>} */
const boundaries = new WeakMap();

/** @param {Range} range */
const endsOf = (range) => boundaries.get(range) ?? [];

/** @param {Point[]} ends */
function textBetween([[node, start], [endNode, end]]) {
  if (node !== endNode) host.stop('browser.selection');
  const [from, to] = [Math.min(start, end), Math.max(start, end)];
  return holdsText(node) ? tree.data(node).slice(from, to) : tree.children(node).slice(from, to).map((child) => (child.nodeType === types.COMMENT ? '' : child.textContent)).join('');
}

/** It does not follow changes to the tree, nor move a selection that was made from it. */
class Range {
  constructor() { boundaries.set(this, [[tree.top(), 0], [tree.top(), 0]]); }

  /** @param {Point} point */
  setStart(...point) { this.#move([pointAt(...point), isSame(endsOf(this)[1], [tree.top(), 0]) ? pointAt(...point) : endsOf(this)[1]]); }

  /** @param {Point} point */
  setEnd(...point) { this.#move([endsOf(this)[0], pointAt(...point)]); }

  /** @param {Node} node */
  selectNodeContents(node) { this.#move([[node, 0], [node, lengthOf(node)]]); }

  /** @param {Node} node */
  selectNode(node) {
    const parent = tree.parent(node);
    if (!parent) throw exception('InvalidNodeTypeError', "Failed to execute 'selectNode' on 'Range': the given Node has no parent.");
    const index = tree.children(parent).indexOf(node);
    this.#move([[parent, index], [parent, index + 1]]);
  }

  /**
   * Unlike those of innerHTML, its scripts run when they are inserted.
   * @param {unknown} markup
   */
  createContextualFragment(markup) {
    const [[node]] = endsOf(this);
    const fragment = tree.parse(isElement(node) ? node : tree.create(types.ELEMENT, 'body', ''), `${markup}`);
    noteMade(fragment);
    settle();
    return fragment;
  }

  collapse(toStart = false) { this.#move(endsOf(this).map(() => endsOf(this)[toStart ? 0 : 1])); }
  toString() { return textBetween(endsOf(this)); }

  /** @param {Point[]} ends */
  #move(ends) {
    if (this === addedRange) host.stop('browser.selection');
    boundaries.set(this, ends);
  }
}

defineConstants(Range, { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 });

/** @type {Range | undefined} */
let addedRange;

/** The anchor and the focus, or nothing. Null stands for a selection that is not known. */
const state = () => stateOf(tree.top());

function selected() {
  const { selectedPoints = [] } = state();
  return selectedPoints ?? host.stop('browser.selection');
}

/** @param {Point[]} points */
function select(points) {
  if (!points.every(([node]) => isConnected(node))) return;
  // A selection inside editable text moves the focus.
  if (points.some(([node]) => tree.closest(isElement(node) ? node : (tree.parent(node) ?? node), '[contenteditable]'))) host.stop('browser.selection');
  const { selectedPoints: before = [] } = state();
  [state().selectedPoints, addedRange] = [points, undefined];
  if (before?.length !== points.length || !points.every((point, index) => isSame(point, before[index]))) queueSelectionChange(tree.top());
}

class Selection {
  /** @param {symbol} key */
  constructor(key) { refuseConstruction(key, 'Selection'); }

  get anchorNode() { return selected()[0]?.[0] ?? null; }
  get anchorOffset() { return selected()[0]?.[1] ?? 0; }
  get focusNode() { return selected()[1]?.[0] ?? null; }
  get focusOffset() { return selected()[1]?.[1] ?? 0; }
  get rangeCount() { return selected().length / 2; }
  get isCollapsed() { return this.rangeCount === 0 || isSame(selected()[0], selected()[1]); }
  get type() { return this.rangeCount === 0 ? 'None' : this.isCollapsed ? 'Caret' : 'Range'; }

  /** @param {Node | null} node */
  collapse(node, offset = 0) { select(node ? [pointAt(node, offset), pointAt(node, offset)] : []); }

  /** @param {Node} node */
  extend(node, offset = 0) {
    if (this.rangeCount === 0) throw exception('InvalidStateError', "Failed to execute 'extend' on 'Selection': This Selection object doesn't have any Ranges.");
    select([selected()[0], pointAt(node, offset)]);
  }

  /** @param {[...Point, ...Point]} points */
  setBaseAndExtent(...[anchor, anchorOffset, focus, focusOffset]) { select([pointAt(anchor, anchorOffset), pointAt(focus, focusOffset)]); }

  /** @param {Node} node */
  selectAllChildren(node) { select([[node, 0], [node, tree.children(node).length]]); }

  /** @param {Range} range */
  addRange(range) {
    if (this.rangeCount > 0) return;
    select(endsOf(range));
    addedRange = range;
  }

  removeAllRanges() { select([]); }
  empty() { select([]); }

  // White space and blocks are a matter of layout.
  toString() {
    if (this.isCollapsed) return '';
    const [text, [[node]]] = [textBetween(selected()), selected()];
    return /^\s|\s\s|\s$|[\t\n]/.test(text) || tree.selectFirst(node, ':not(a, b, i, em, span, strong, code)') ? host.stop('browser.selection') : text;
  }
}

watchers.push({
  changed(type, target, { removedNodes = [] }) {
    const isTouched = state().selectedPoints?.some(([node]) => (type !== 'attributes' && node === target) || removedNodes.some((removed) => contains(removed, node)));
    if (!isTouched) return;
    state().selectedPoints = null;
    wouldFire(tree.top(), ['selectionchange']);
  },
});

const selection = new Selection(internal);

module.exports = { ...expose({ Range, Selection }), getSelection: () => selection };
