// What readable and writable streams have in common: a queue with a size, and callbacks that may be slow.

const { expose } = require('interface');

/** @typedef {{highWaterMark?: unknown, size?: (chunk: never) => unknown}} Strategy */
/** @typedef {PromiseWithResolvers<unknown> & {isPending: boolean}} Signal */

const timing = require('web-host').streams();

class SizedQueue {
  /** @type {{chunk: unknown, size: number}[]} */
  items = [];
  total = 0;

  /**
   * @param {Strategy | undefined} strategy
   * @param {number} usualLimit
   */
  constructor(strategy, usualLimit) {
    this.measure = strategy?.size ?? (() => 1);
    this.limit = Number(strategy?.highWaterMark ?? usualLimit);
    if (!(this.limit >= 0)) throw timing.errors.invalidLimit();
  }

  get room() { return this.limit - this.total; }

  /** @param {unknown} chunk */
  sizeOf(chunk) { return Number(Reflect.apply(this.measure, undefined, [chunk])); }

  /**
   * @param {unknown} chunk
   * @param {number} size
   */
  push(chunk, size) {
    if (!(size >= 0 && size < Infinity)) throw timing.errors.invalidSize();
    this.items.push({ chunk, size });
    this.total += size;
  }

  shift() {
    const [{ chunk, size }] = this.items.splice(0, 1);
    this.total = Math.max(this.total - size, 0);
    return chunk;
  }

  clear() {
    [this.items, this.total] = [[], 0];
  }
}

/**
 * A promise that a stream settles, such as closed. Nobody has to handle its rejection.
 * @returns {Signal}
 */
function newSignal() {
  /** @type {PromiseWithResolvers<unknown>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {Signal} */
  const signal = {
    promise,
    isPending: true,
    resolve(value) {
      signal.isPending = false;
      resolve(value);
    },
    reject(error) {
      signal.isPending = false;
      promise.catch(() => {});
      reject(error);
    },
  };
  return signal;
}

/**
 * Rejects a signal, or gives a rejected one in its place.
 * @param {Signal} signal
 * @param {unknown} error
 */
function ensureRejected(signal, error) {
  const rejected = signal.isPending ? signal : newSignal();
  rejected.reject(error);
  return rejected;
}

/**
 * Turns a method of the program's source, sink or transformer into a function that gives a promise.
 * @param {object | undefined} holder
 * @param {string} name
 * @returns {(...values: unknown[]) => Promise<unknown>}
 */
function callbackOf(holder, name) {
  const method = holder && Reflect.get(holder, name);
  if (method === undefined) return () => Promise.resolve();
  return (...values) => {
    try {
      return timing.adopt(Reflect.apply(method, holder, values));
    } catch (error) {
      return Promise.reject(error);
    }
  };
}

class CountQueuingStrategy {
  /** @param {{highWaterMark: unknown}} options */
  constructor({ highWaterMark }) { this.highWaterMark = Number(highWaterMark); }

  size() { return 1; }
}

class ByteLengthQueuingStrategy {
  /** @param {{highWaterMark: unknown}} options */
  constructor({ highWaterMark }) { this.highWaterMark = Number(highWaterMark); }

  /** @param {{byteLength: number}} chunk */
  size(chunk) { return chunk.byteLength; }
}

expose({ CountQueuingStrategy, ByteLengthQueuingStrategy });

module.exports = { CountQueuingStrategy, ByteLengthQueuingStrategy, SizedQueue, timing, newSignal, ensureRejected, callbackOf };
