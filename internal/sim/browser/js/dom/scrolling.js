// Scrolling. How far an element can scroll is a matter of layout, so it goes as far as it is told to,
// as an assumption. The events come at the start of the next frame, once for each element.

const { inlineStyle } = require('dom/attribute-views');
const { couldBeStyled, hasBox } = require('dom/boxes');
const { stateOf, documentOf, isElement, pathOf, windowOf } = require('dom/state');
const { wouldFire } = require('dom/unfired');
const { Event, fire } = require('event-target');
const { atStage, stages } = require('native/frames');
const tree = require('native/tree');
const { hearing } = require('window');

/** @import { Element, Node } from 'dom/types' */
/** @typedef {[x?: unknown, y?: unknown]} Destination Two lengths, or one object with left, top and behavior. */

const eventTypes = ['scroll', 'scrollend'];

/** @type {Set<Node>} */
const moved = new Set();

/**
 * The root element scrolls the whole document.
 * @param {Node} node
 */
const scrollerOf = (node) => (isElement(node) && node === (documentOf(node).compatMode === 'BackCompat' ? documentOf(node).body : documentOf(node).documentElement) ? documentOf(node) : node);

/**
 * @param {Node} scroller
 * @param {RegExp} declaration
 */
function couldHave(scroller, declaration) {
  const element = isElement(scroller) ? scroller : documentOf(scroller).documentElement;
  return [...(element ? inlineStyle(element) : [])].some((pair) => declaration.test(pair.join(':'))) || couldBeStyled(documentOf(scroller), declaration);
}

/** @param {Node} scroller */
function couldScroll(scroller) {
  if (!isElement(scroller)) return scroller === documentOf(scroller);
  return hasBox(scroller) && (tree.matches(scroller, 'textarea, input, select, dialog, [popover]') || couldHave(scroller, /overflow(-\w+)?\s*:/));
}

/**
 * Notes a move whose end and duration only layout could tell.
 * @param {Node} scroller
 */
function loseTrack(scroller) {
  stateOf(scroller).scrolled = null;
  wouldFire(scroller, eventTypes);
}

/**
 * @param {Node} node
 * @param {0 | 1} axis
 */
function offsetOf(node, axis) {
  const { scrolled = [0, 0] } = stateOf(scrollerOf(node));
  if (!scrolled) return host.stop('browser.scroll-position');
  if (scrolled[axis] > 0) host.assume('browser.room-to-scroll');
  return scrolled[axis];
}

/** @param {Node} scroller */
function announce(scroller) {
  moved.delete(scroller);
  const path = [...pathOf(scroller), windowOf(scroller)];
  const isHeard = hearing.listeners.some(({ type, target, capture }) => eventTypes.includes(type) && (target === scroller || ((capture || !isElement(scroller)) && path.includes(target))));
  if (isHeard) host.assume('browser.room-to-scroll');
  for (const type of eventTypes) fire(scroller, new Event(type, { bubbles: !isElement(scroller) }));
}

/**
 * @param {Node} node
 * @param {Destination} destination
 * @param {boolean} [isRelative]
 */
function scroll(node, destination, isRelative = false) {
  const scroller = scrollerOf(node);
  const { left, top, behavior = 'auto' } = destination.length > 1 ? { left: destination[0], top: destination[1] } : Object(destination[0]);
  const { scrolled = [0, 0] } = stateOf(scroller);
  if (!couldScroll(scroller)) return;
  if (!scrolled) return loseTrack(scroller);
  const next = [left, top].map((length, axis) => (length === undefined ? scrolled[axis] : Math.max((Number(length) || 0) + (isRelative ? scrolled[axis] : 0), 0)));
  if (next.every((offset, axis) => offset === scrolled[axis])) return;
  if (behavior === 'smooth' || (behavior === 'auto' && couldHave(scroller, /scroll-behavior\s*:/)) || !next.every(Number.isFinite)) return loseTrack(scroller);
  stateOf(scroller).scrolled = next;
  if (moved.has(scroller)) return;
  moved.add(scroller);
  atStage(stages.event, 'scroll', () => announce(scroller));
}

/** @param {Element} element */
function scrollIntoView(element) {
  if (hasBox(element)) pathOf(element).slice(1).filter(couldScroll).forEach(loseTrack);
}

const scrollTo = (/** @type {Destination} */ ...destination) => scroll(tree.top(), destination);

module.exports = {
  offsetOf, scrollIntoView, scrollNode: scroll,
  scrollTo, scroll: scrollTo,
  scrollBy: (/** @type {Destination} */ ...destination) => scroll(tree.top(), destination, true),
  get scrollX() { return offsetOf(tree.top(), 0); },
  get scrollY() { return offsetOf(tree.top(), 1); },
  get pageXOffset() { return offsetOf(tree.top(), 0); },
  get pageYOffset() { return offsetOf(tree.top(), 1); },
};
