const { tick } = require('native/loop');
const { checkType, invalidType } = require('internal/errors');

/** @typedef {{run(store: unknown, callback: () => unknown): unknown}} Storage */
/** @typedef {{result?: unknown, error?: unknown}} Trace */

/** The channels on which Node itself publishes. The model does not, so nothing may wait on one. */
const ownChannels = /^(tracing:)?(console\.|http2?\.(client|server)\.|net\.(client|server)\.|udp\.socket|module\.(require|import)|child_process|worker_threads|process\.execve|undici:|locks\.|node[.:]|quic\.)/;

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** Calls the program's function, whose exception is thrown on a tick. @param {() => unknown} call @returns {{value: unknown} | undefined} */
function guarded(call) {
  try {
    return { value: call() };
  } catch (error) {
    return void tick('diagnostics_channel', () => host.reportError(error));
  }
}

class Channel {
  /** @type {Function[]} */
  #subscribers = [];
  /** @type {Map<Storage, Function>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  #refuseIfOwn() {
    if (typeof this.name === 'string' && ownChannels.test(this.name)) host.stop('node.own-channel', { name: this.name });
  }

  get hasSubscribers() {
    return this.#subscribers.length + this.#stores.size > 0;
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    checkType(subscriber, 'function', 'subscription');
    this.#refuseIfOwn();
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const found = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, index) => index !== found);
    return found >= 0;
  }

  /** @param {Storage} storage @param {Function} [transform] */
  bindStore(storage, transform = (/** @type {unknown} */ message) => message) {
    this.#refuseIfOwn();
    this.#stores.set(storage, transform);
  }

  /** @param {Storage} storage */
  unbindStore(storage) {
    return this.#stores.delete(storage);
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) guarded(() => subscriber(message, this.name));
  }

  /** @param {unknown} message @param {Function} callback @param {unknown} [self] @param {...unknown} values @returns {unknown} */
  runStores(message, callback, self, ...values) {
    return [...this.#stores].reduce((inner, [storage, transform]) => () => {
      const store = guarded(() => transform(message));
      return store ? storage.run(store.value, inner) : inner();
    }, () => (this.publish(message), Reflect.apply(callback, self, values)))();
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidType('channel', 'one of type string or symbol', name);
  return channels.get(name) ?? new Channel(name);
}

const stages = /** @type {const} */ (['start', 'end', 'asyncStart', 'asyncEnd', 'error']);

/** @typedef {(typeof stages)[number]} Stage */

class TracingChannel {
  /** @param {string | Record<Stage, Channel>} source a name, or the channels */
  constructor(source) {
    const of = (/** @type {Stage} */ stage) => (typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source[stage]);
    this.start = of('start');
    this.end = of('end');
    this.asyncStart = of('asyncStart');
    this.asyncEnd = of('asyncEnd');
    this.error = of('error');
  }

  get hasSubscribers() {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  /** @param {Partial<Record<Stage, Function>>} handlers */
  subscribe(handlers) {
    for (const stage of stages) if (handlers[stage]) this[stage].subscribe(handlers[stage]);
  }

  /** @param {Partial<Record<Stage, Function>>} handlers */
  unsubscribe(handlers) {
    return stages.map((stage) => !handlers[stage] || this[stage].unsubscribe(handlers[stage])).every(Boolean);
  }

  /** @param {Trace} trace @param {unknown} error */
  #fail(trace, error) {
    trace.error = error;
    this.error.publish(trace);
  }

  /** Runs the synchronous part between `start` and `end`. @param {Trace} trace @param {() => unknown} call */
  #around(trace, call) {
    return this.start.runStores(trace, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(trace, error);
        throw error;
      } finally {
        this.end.publish(trace);
      }
    });
  }

  /** @param {Function} traced @param {Trace} [trace] @param {unknown} [self] @param {...unknown} values */
  traceSync(traced, trace = {}, self, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    return this.#around(trace, () => (trace.result = Reflect.apply(traced, self, values)));
  }

  /** @param {Function} traced @param {Trace} [trace] @param {unknown} [self] @param {...unknown} values */
  tracePromise(traced, trace = {}, self, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    const announce = () => [this.asyncStart, this.asyncEnd].forEach((stage) => stage.publish(trace));
    return this.#around(trace, () => Promise.resolve(/** @type {unknown} */ (Reflect.apply(traced, self, values))).then(
      (result) => ((trace.result = result), announce(), result),
      (error) => (this.#fail(trace, error), announce(), Promise.reject(error)),
    ));
  }

  /** @param {Function} traced @param {number} [position] @param {Trace} [trace] @param {unknown} [self] @param {...unknown} values */
  traceCallback(traced, position = -1, trace = {}, self, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(traced, self, values);
    const callback = /** @type {Function} */ (values.at(position));
    checkType(callback, 'function', 'callback');
    values.splice(position, 1, (/** @type {unknown[]} */ ...results) => {
      if (results[0]) this.#fail(trace, results[0]);
      else trace.result = results[1];
      return this.asyncStart.runStores(trace, () => {
        try {
          return callback(...results);
        } finally {
          this.asyncEnd.publish(trace);
        }
      });
    });
    return this.#around(trace, () => Reflect.apply(traced, self, values));
  }
}

module.exports = host.guard({
  Channel,
  channel,
  hasSubscribers: (/** @type {string} */ name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel: (/** @type {string} */ source) => new TracingChannel(source),
}, 'diagnostics_channel', 'diagnostics_channel');
