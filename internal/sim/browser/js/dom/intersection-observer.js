// IntersectionObserver looks at the end of a frame, and reports in a task after it. Every element
// that has a box is taken to be wholly in view.

const { hasBox } = require('dom/boxes');
const { watchers } = require('dom/mutation');
const { isElement, pathOf } = require('dom/state');
const { expose } = require('interface');
const { atStage, stages } = require('native/frames');
const page = require('native/page');
const tasks = require('native/tasks');
const tree = require('native/tree');

/** @import { Element } from 'dom/types' */
/** @typedef {{observer: IntersectionObserver, callback: Function, reported: Map<Element, boolean | undefined>, entries: IntersectionObserverEntry[]}} State */

/** @type {State[]} */
const observers = [];
let isDue = false;

class IntersectionObserverEntry {
  #hasBox;

  /**
   * @param {Element} target
   * @param {boolean} isDrawn
   */
  constructor(target, isDrawn) {
    this.target = target;
    this.time = host.peek();
    this.#hasBox = isDrawn;
  }

  get isIntersecting() {
    if (this.#hasBox) host.assume('browser.in-view');
    return this.#hasBox;
  }

  get intersectionRatio() { return Number(this.isIntersecting); }
}

/** @param {State} state */
const changedIn = ({ reported }) => [...reported.keys()].filter((target) => hasBox(target) !== reported.get(target));

function look() {
  isDue = false;
  for (const state of observers) {
    for (const target of changedIn(state)) {
      // An element that comes or goes is reported only if it is in view.
      if (state.reported.get(target) !== undefined) host.assume('browser.in-view');
      state.reported.set(target, hasBox(target));
      state.entries.push(new IntersectionObserverEntry(target, hasBox(target)));
    }
  }
  if (observers.some(({ entries }) => entries.length > 0)) tasks.arrive('IntersectionObserver', deliver, 'event', 0, 3);
}

function deliver() {
  for (const { observer, callback, entries } of observers) {
    try {
      if (entries.length > 0) callback.call(observer, entries.splice(0), observer);
    } catch (error) {
      host.reportError(error);
    }
    page.cleanUp();
  }
}

function schedule() {
  if (isDue || observers.every((state) => changedIn(state).length === 0)) return;
  isDue = true;
  atStage(stages.paint, 'IntersectionObserver', look);
}

watchers.push({
  changed(type, node) {
    const couldMove = (/** @type {Element} */ target) => type === 'attributes' && pathOf(target).includes(node);
    for (const { reported } of observers) for (const [target, wasDrawn] of reported) if (wasDrawn && couldMove(target)) host.assume('browser.in-view');
    schedule();
  },
});

class IntersectionObserver {
  /** @type {State} */
  #state;

  /**
   * @param {Function} callback
   * @param {{root?: unknown, threshold?: number | number[]}} [options]
   */
  constructor(callback, { root = null, threshold = 0 } = {}) {
    if (typeof callback !== 'function') throw new TypeError("Failed to construct 'IntersectionObserver': parameter 1 is not of type 'Function'.");
    observers.push((this.#state = { observer: this, callback, reported: new Map(), entries: [] }));
    this.root = root;
    this.thresholds = [threshold].flat().sort((one, other) => one - other);
  }

  /** @param {unknown} target */
  observe(target) {
    if (!tree.isNode(target) || !isElement(target)) throw new TypeError("Failed to execute 'observe' on 'IntersectionObserver': parameter 1 is not of type 'Element'.");
    if (!this.#state.reported.has(target)) this.#state.reported.set(target, undefined);
    schedule();
  }

  /** @param {Element} target */
  unobserve(target) {
    this.#state.reported.delete(target);
    this.#state.entries = this.#state.entries.filter((entry) => entry.target !== target);
  }

  disconnect() { for (const target of this.#state.reported.keys()) this.unobserve(target); }
  takeRecords() { return this.#state.entries.splice(0); }
}

module.exports = expose({ IntersectionObserver, IntersectionObserverEntry });
