// PerformanceObserver, for marks and measures. One immediate serves all observers.
const { setImmediate } = require('native/timers');
const { performance } = require('performance');

/** @typedef {{name: string, entryType: string, startTime: number}} Entry */

/** @type {Set<PerformanceObserver>} */
const observers = new Set();
let isPending = false;

/** @param {Entry[]} entries */
function listOf(entries) {
  /** @param {string} [name] @param {string} [type] */
  const select = (name, type) => entries
    .filter((entry) => entry.name === (name ?? entry.name) && entry.entryType === (type ?? entry.entryType))
    .sort((first, second) => first.startTime - second.startTime);
  return { getEntries: () => select(), getEntriesByName: select, getEntriesByType: (/** @type {string} */ type) => select(undefined, type) };
}

class PerformanceObserver {
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {Entry[]} */
  #entries = [];
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    require('internal/errors').checkType(callback, 'function', 'callback');
    this.#callback = callback;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe({ entryTypes, type = '', buffered }) {
    if (entryTypes) this.#types.clear();
    for (const name of entryTypes ?? [type]) {
      if (name === 'gc') host.assume('engine.nothing-is-collected');
      else if (name !== 'mark' && name !== 'measure') host.stop('web.performance-entries', { type: name });
      this.#types.add(name);
    }
    observers.add(this);
    if (buffered && !entryTypes && type !== 'gc') for (const entry of performance.getEntriesByType(type)) this.#take(entry);
  }

  disconnect() {
    observers.delete(this);
    this.#types.clear();
    this.#entries = [];
  }

  takeRecords() {
    return this.#entries.splice(0);
  }

  /** @param {Entry} entry */
  #take(entry) {
    if (!this.#types.has(entry.entryType)) return;
    this.#entries.push(entry);
    if (isPending) return;
    isPending = true;
    setImmediate(() => {
      isPending = false;
      for (const observer of [...observers]) if (observer.#entries.length > 0) observer.#callback(listOf(observer.takeRecords()), observer);
    });
  }

  static {
    for (const name of /** @type {const} */ (['mark', 'measure'])) {
      const record = performance[name];
      Reflect.set(performance, name, (/** @type {unknown[]} */ ...parameters) => {
        const entry = /** @type {Entry} */ (Reflect.apply(record, performance, parameters));
        for (const observer of observers) observer.#take(entry);
        return entry;
      });
    }
  }
}
host.guard(PerformanceObserver, 'PerformanceObserver.constructor', 'PerformanceObserver');

module.exports = { PerformanceObserver };
