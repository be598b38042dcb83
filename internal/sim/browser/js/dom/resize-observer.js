// ResizeObserver reports in the frame that follows a change, after the frame callbacks. A size that an
// inline style does not fix in pixels is invented, and is taken not to change.

const { couldBeStyled, fixedLength, hasBox, orInvented } = require('dom/boxes');
const { watchers } = require('dom/mutation');
const { documentOf, isElement, pathOf } = require('dom/state');
const { expose } = require('interface');
const { atStage, stages } = require('native/frames');
const page = require('native/page');
const tree = require('native/tree');

/** @import { Element, Node } from 'dom/types' */
/** @typedef {{width?: number, height?: number}} Size */
/** @typedef {{observer: ResizeObserver, callback: Function, reported: Map<Element, string | undefined>}} State */

/** @type {State[]} */
const observers = [];
let isDue = false;

/**
 * @param {Element} element
 * @returns {Size}
 */
function sizeOf(element) {
  return hasBox(element) ? { width: fixedLength(element, 'width'), height: fixedLength(element, 'height') } : { width: 0, height: 0 };
}

class ResizeObserverEntry {
  /**
   * @param {Element} target
   * @param {Size} size
   */
  constructor(target, { width, height }) {
    const box = { get inlineSize() { return orInvented(width); }, get blockSize() { return orInvented(height); } };
    this.target = target;
    this.contentRect = {
      x: 0, y: 0, top: 0, left: 0,
      get width() { return box.inlineSize; }, get right() { return box.inlineSize; }, get height() { return box.blockSize; }, get bottom() { return box.blockSize; },
    };
    this.contentBoxSize = [box];
    this.borderBoxSize = [{ get inlineSize() { return orInvented(undefined); }, get blockSize() { return orInvented(undefined); } }];
  }
}

/**
 * Lists the targets of an observer that have a size which it has not heard of.
 * @param {State} state
 */
const changedIn = ({ reported }) => [...reported.keys()].filter((target) => JSON.stringify(sizeOf(target)) !== reported.get(target));

/** A callback's own changes are reported in the same frame, but only for elements that lie deeper. */
function deliver() {
  for (let depth = 0; depth < Infinity;) {
    const due = observers.map((state) => ({ state, targets: changedIn(state).filter((target) => pathOf(target).length > depth) }));
    depth = Math.min(...due.flatMap(({ targets }) => targets.map((target) => pathOf(target).length)));
    for (const { state, targets } of due) {
      const observed = targets.filter((target) => state.reported.has(target));
      for (const target of observed) state.reported.set(target, JSON.stringify(sizeOf(target)));
      try {
        if (observed.length > 0) state.callback.call(state.observer, observed.map((target) => new ResizeObserverEntry(target, sizeOf(target))), state.observer);
      } catch (error) {
        host.reportError(error);
      }
      page.cleanUp();
    }
  }
  isDue = false;
  if (observers.every((state) => changedIn(state).length === 0)) return;
  const { ErrorEvent } = require('window-events');
  require('event-target').fire(globalThis, new ErrorEvent('error', { cancelable: true, message: 'ResizeObserver loop completed with undelivered notifications.' }));
  schedule();
}

function schedule() {
  if (isDue || observers.every((state) => changedIn(state).length === 0)) return;
  isDue = true;
  atStage(stages.resize, 'ResizeObserver', deliver);
}

/**
 * Says whether a change to a node could resize a target in a way that its inline style does not show.
 * @param {Element} target
 * @param {Node} node
 * @param {string | undefined} attributeName
 */
function couldResize(target, node, attributeName) {
  const isAround = pathOf(target).includes(node);
  if (attributeName === undefined && node !== target && isAround) return false;
  if (attributeName !== undefined && attributeName !== 'style' && !couldBeStyled(documentOf(target), /:/)) return false;
  const { width, height } = sizeOf(target);
  return (width === undefined || height === undefined) && (isAround || pathOf(node).includes(target));
}

watchers.push({
  changed(_type, node, { attributeName }) {
    for (const { reported } of observers) {
      for (const [target, size] of reported) if (size === JSON.stringify(sizeOf(target)) && couldResize(target, node, attributeName)) host.assume('browser.constant-size');
    }
    schedule();
  },
});

class ResizeObserver {
  /** @type {State} */
  #state;

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("Failed to construct 'ResizeObserver': parameter 1 is not of type 'Function'.");
    observers.push((this.#state = { observer: this, callback, reported: new Map() }));
  }

  /** @param {unknown} target */
  observe(target) {
    if (!tree.isNode(target) || !isElement(target)) throw new TypeError("Failed to execute 'observe' on 'ResizeObserver': parameter 1 is not of type 'Element'.");
    if (!this.#state.reported.has(target)) this.#state.reported.set(target, undefined);
    schedule();
  }

  /** @param {Element} target */
  unobserve(target) { this.#state.reported.delete(target); }

  disconnect() { this.#state.reported.clear(); }
}

module.exports = expose({ ResizeObserver, ResizeObserverEntry });
