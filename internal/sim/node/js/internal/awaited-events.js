// events.once and events.on.
const { AbortError, invalidType } = require('internal/errors');

/** @typedef {Events.Emitter | Events.Target} Source */

/** @param {Source} source @returns {source is Events.Emitter} */
const isEmitter = (source) => typeof /** @type {Events.Emitter} */ (source)?.on === 'function';

/** Listens on an EventEmitter or an EventTarget, and returns how to stop. @param {Source} source @param {string} name @param {Function} listener @returns {() => void} */
function listen(source, name, listener) {
  if (isEmitter(source)) {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') throw invalidType('emitter', 'an instance of EventEmitter', source);
  source.addEventListener(name, listener);
  return () => source.removeEventListener(name, listener);
}

/**
 * Listens for an event and for what ends the wait for it, and returns how to stop.
 * @param {Source} source @param {string} name @param {Events.Signal | undefined} signal
 * @param {(values: unknown[]) => void} onEvent @param {(error: unknown) => void} onFailure
 */
function subscribe(source, name, signal, onEvent, onFailure) {
  const stops = [listen(source, name, (/** @type {unknown[]} */ ...values) => onEvent(values))];
  if (name !== 'error' && isEmitter(source)) stops.push(listen(source, 'error', onFailure));
  if (signal) stops.push(listen(signal, 'abort', () => onFailure(new AbortError(signal))));
  return () => stops.forEach((stop) => stop());
}

/** @param {Source} source @param {string} name @param {Events.Signal} [signal] */
const nextEvent = (source, name, signal) => new Promise((resolve, reject) => {
  const stop = subscribe(source, name, signal, (values) => {
    stop();
    resolve(values);
  }, (error) => {
    stop();
    reject(error);
  });
});

/** Being async, it settles two microtasks later than nextEvent. @param {Source} source @param {string} name @param {{signal?: Events.Signal}} [options] */
async function onceAsync(source, name, options) {
  if (options?.signal?.aborted) throw new AbortError(options.signal);
  return nextEvent(source, name, options?.signal);
}

/** @param {Source} source @param {string} name @param {{signal?: Events.Signal, close?: string[]}} [options] @param {boolean} [firstValueOnly] */
function on(source, name, { signal, close = [] } = {}, firstValueOnly = false) {
  if (signal?.aborted) throw new AbortError(signal);
  /** @type {unknown[]} */
  const unread = [];
  /** @type {{resolve: Function, reject: Function}[]} */
  const readers = [];
  /** @type {unknown[]} */
  const failures = [];
  let isFinished = false;

  function finish() {
    isFinished = true;
    stops.splice(0).forEach((stop) => stop());
    const result = { value: undefined, done: true };
    for (const reader of readers.splice(0)) reader.resolve(result);
    return Promise.resolve(result);
  }
  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failures.push(error);
    finish();
  }
  /** @param {unknown[]} values */
  function deliver(values) {
    const value = firstValueOnly ? values[0] : values;
    if (readers.length > 0) readers.shift()?.resolve({ value, done: false });
    else unread.push(value);
  }
  const stops = [subscribe(source, name, signal, deliver, fail), ...close.map((closing) => listen(source, closing, finish))];

  return {
    next() {
      if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      return isFinished ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** @param {Source} source @param {string} name @param {{signal?: Events.Signal}} [options] */
const once = (source, name, options) => (host.rules.eventsOnceIsAsync ? onceAsync(source, name, options) : nextEvent(source, name));

module.exports = { listen, on, once };
