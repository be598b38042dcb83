// The events that a real page would fire and the model cannot. Listening for one is harmless until
// the page does what would fire it. Then the program's own listener stops the run. A framework
// listens for every event there is, so for an installed package it is only an assumption.

const { inlineStyle } = require('dom/attribute-views');
const { couldBeStyled } = require('dom/boxes');
const { watchers } = require('dom/mutation');
const { stateOf, documentOf, elementsIn, isConnected, isElement, pathOf, windowOf } = require('dom/state');
const { contentEvents } = require('event-names');
const page = require('native/page');
const tree = require('native/tree');
const { hearing } = require('window');

/** @import { Element, Node } from 'dom/types' */
/** @typedef {import('window').Heard} Heard */
/** @typedef {{target: object, types: Set<string>, sparesPackages?: boolean}} Occasion */

/** An event of these kinds reaches only its target, and the capturing listeners around it. */
const staysPut = new Set([...contentEvents.media, ...contentEvents.resource, 'scroll', 'scrollend']);

/**
 * @param {Heard} listener
 * @param {Occasion} occasion
 */
function check({ target: holder, type, capture, isInPackage }, { target, types, sparesPackages }) {
  if (!types.has(type) || (isInPackage && sparesPackages)) return;
  const path = tree.isNode(target) ? [...pathOf(target), ...(type !== 'load' && isConnected(target) ? [windowOf(target)] : [])] : [target];
  const bubbles = !staysPut.has(type) || (tree.isNode(target) && !isElement(target));
  if (holder !== target && !((capture || bubbles) && path.includes(holder))) return;
  if (isInPackage) host.assume('browser.event-ignored', { type });
  else host.stop('browser.event', { type });
}

/** @type {Occasion[]} */
const occasions = [];

/**
 * Says that a real browser would fire these events, now or soon.
 * @param {object} target
 * @param {Iterable<string>} types
 * @param {{sparesPackages?: boolean}} [options]
 */
function wouldFire(target, types, options) {
  const occasion = { target, types: new Set(types), ...options };
  occasions.push(occasion);
  for (const listener of hearing.listeners) check(listener, occasion);
}

/**
 * @param {Element} element
 * @param {RegExp} property
 */
function isStyled(element, property) {
  return [...inlineStyle(element).keys()].some((name) => property.test(`${name}:`)) || (isConnected(element) && couldBeStyled(documentOf(element), property));
}

/**
 * What fires each kind of event: an element that matches, and perhaps has such a style. A transition
 * also takes a change of attributes.
 * @type {{types: Set<string>, selector: string, style?: RegExp, needsChange?: boolean}[]}
 */
const sources = [
  { types: contentEvents.media, selector: 'audio[src], video[src], audio:has(source), video:has(source), source, track' },
  { types: contentEvents.resource, selector: 'link[href], style, object, embed, frame, image, input[type=image], img[srcset], picture > img' },
  { types: contentEvents.transition, selector: '*', style: /transition[\w-]*\s*:/, needsChange: true },
  { types: contentEvents.animation, selector: '*', style: /animation[\w-]*\s*:/ },
  { types: contentEvents.layout, selector: '*', style: /(content-visibility|scroll-snap-type)\s*:/ },
  { types: contentEvents.permission, selector: 'geolocation, usermedia, camera, microphone' },
  { types: contentEvents.policy, selector: 'meta[http-equiv="content-security-policy" i]' },
];

/**
 * The listeners for each source.
 * @type {Map<typeof sources[number], Heard[]>}
 */
const waiting = new Map();

/**
 * @param {Node} node
 * @param {typeof sources[number]} source
 * @param {Heard[]} listeners
 */
function search(node, { types, selector, style }, listeners) {
  // A rule of a style sheet could be for any element, and one stands for all.
  const anyElement = style && isConnected(node) && couldBeStyled(documentOf(node), style) && (isElement(node) ? node : tree.selectFirst(node, 'body'));
  for (const target of anyElement ? [anyElement] : elementsIn(node, style ? '[style]' : selector)) {
    // The model itself loads a style sheet that a script links, which it does only in a document.
    if (target.localName === 'link' && (stateOf(target).isSheetRequested || !isConnected(target))) continue;
    if (!style || isStyled(target, style)) for (const listener of listeners) check(listener, { target, types });
  }
}

/** @param {Heard} listener */
function noteListener(listener) {
  const { target, type, isInPackage } = listener;
  for (const occasion of occasions) check(listener, occasion);
  if (contentEvents.page.has(type)) check(listener, { target, types: contentEvents.page });
  const node = tree.isNode(target) ? target : tree.top();
  for (const source of sources.filter(({ types }) => types.has(type))) {
    waiting.set(source, [...(waiting.get(source) ?? []), listener]);
    // A script with no page would have the element, or the style, that it listens for.
    const isUnknown = page.hasStandIns && !isInPackage && !/^(load|error|resize|cancel)$/.test(type) && (stateOf(node).isStandIn || source.style);
    if (isUnknown) check(listener, { target, types: source.types });
    if (!source.needsChange) search(node, source, [listener]);
  }
}

hearing.listeners.forEach(noteListener);
hearing.added = noteListener;

/** @param {Node} node */
function noteNew(node) {
  for (const [source, listeners] of waiting) if (!source.needsChange && isElement(node)) search(node, source, listeners);
}

watchers.push({
  inserted: noteNew,
  parsed: noteNew,
  attributeChanged(element) {
    for (const [source, listeners] of waiting) {
      search(element, source, listeners);
      // A change on an element may restyle those inside it.
      for (const listener of source.style ? listeners : []) {
        if (tree.isNode(listener.target) && pathOf(listener.target).includes(element)) search(listener.target, source, [listener]);
      }
    }
  },
});

module.exports = { wouldFire };
