const callable = require('internal/callable');

const shapeMode = Symbol('shapeMode');
const captures = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const errors = () => require('internal/errors');

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') errors().checkType(listener, 'function', 'listener');
}

/** @param {Events.Emitter} emitter @param {Events.Name} name @returns {Events.Listener[]} a copy */
function listenersOf(emitter, name) {
  const stored = emitter._events?.[name];
  if (stored === undefined) return [];
  return Array.isArray(stored) ? stored.slice() : [stored];
}

/** @param {Events.Emitter} emitter @param {Events.Name} name @param {Events.Listener[]} listeners */
function store(emitter, name, listeners) {
  emitter._eventsCount += Number(listeners.length > 0) - Number(name in emitter._events);
  if (listeners.length === 0) delete emitter._events[name];
  else emitter._events[name] = listeners.length === 1 ? listeners[0] : listeners;
}

/** @param {Events.Emitter} emitter */
function clear(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @template {Events.Emitter} Self @param {Self} emitter @param {Events.Name} name @param {Events.Listener} listener @param {boolean} atFront */
function add(emitter, name, listener, atFront) {
  checkListener(listener);
  if (emitter._events === undefined) clear(emitter);
  if (emitter._events.newListener) emitter.emit('newListener', name, listener.listener ?? listener);
  const stored = emitter._events[name];
  const listeners = Array.isArray(stored) ? stored : listenersOf(emitter, name);
  listeners[atFront ? 'unshift' : 'push'](listener);
  store(emitter, name, listeners);
  const limit = emitter._maxListeners ?? settings.defaultMaxListeners;
  if (limit > 0 && listeners.length === limit + 1) warnOfLeak(emitter, name, limit);
  return emitter;
}

/** @param {Events.Emitter} emitter @param {Events.Name} type @param {number} limit */
function warnOfLeak(emitter, type, limit) {
  const count = limit + 1;
  const target = host.rules.leakWarningNamesEmitter ? ` to [${emitter.constructor?.name}]. MaxListeners is ${limit}` : '';
  const message = `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added${target}. Use emitter.setMaxListeners() to increase limit`;
  require('modules/process').emitWarning(Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/** @param {Events.Emitter} emitter @param {Events.Name} name @param {Function} listener */
function onlyOnce(emitter, name, listener) {
  checkListener(listener);
  let hasFired = false;
  /** @param {...unknown} values */
  const wrapper = (...values) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, wrapper);
    return Reflect.apply(listener, emitter, values);
  };
  return Object.assign(wrapper, { listener });
}

/** @param {unknown} reason */
function unhandled(reason) {
  if (reason instanceof Error) return reason;
  const { coded, show } = errors();
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${show(reason)})`), { context: reason });
}

/** @typedef {Events.Emitter & {[shapeMode]?: boolean, [captures]?: boolean, [captureRejectionSymbol]?: Function}} Capturing */

/** @param {Capturing} emitter @param {PromiseLike<unknown>} result @param {Events.Name} name @param {unknown[]} values */
function captureRejection(emitter, result, name, values) {
  result.then(undefined, (error) => require('native/loop').tick('captureRejections', () => {
    if (emitter[captureRejectionSymbol]) return emitter[captureRejectionSymbol](error, name, ...values);
    // An error listener that rejects must not call itself for ever.
    emitter[captures] = false;
    try {
      return emitter.emit('error', error);
    } finally {
      emitter[captures] = true;
    }
  }));
}

const Emitter = callable(class EventEmitter {
  /** @param {Capturing} self @param {{captureRejections?: boolean}} [options] */
  static setUp(self, options) {
    if (!Object.hasOwn(self, '_events')) clear(self);
    self._maxListeners ||= undefined;
    if (!host.rules.emittersCaptureRejections) return;
    self[shapeMode] = false;
    self[captures] = Boolean(options?.captureRejections || settings.captureRejections);
  }

  /** @this {Capturing} @param {Events.Name} name @param {...unknown} values */
  emit(name, ...values) {
    if (name === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
    if (this._events?.[name] === undefined) {
      if (name === 'error') throw unhandled(values[0]);
      return false;
    }
    const listeners = listenersOf(this, name);
    for (let index = 0; index < listeners.length; index++) {
      /** @type {PromiseLike<unknown> | undefined} */
      const result = Reflect.apply(listeners[index], this, values);
      if (this[captures] && typeof result?.then === 'function') captureRejection(this, result, name, values);
    }
    return true;
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} listener */
  addListener(name, listener) {
    return add(this, name, listener, false);
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} listener */
  prependListener(name, listener) {
    return add(this, name, listener, true);
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} listener */
  once(name, listener) {
    this.on(name, onlyOnce(this, name, listener));
    return this;
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} listener */
  prependOnceListener(name, listener) {
    this.prependListener(name, onlyOnce(this, name, listener));
    return this;
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} listener */
  removeListener(name, listener) {
    checkListener(listener);
    const listeners = listenersOf(this, name);
    const index = listeners.findLastIndex((other) => other === listener || other.listener === listener);
    if (index < 0) return this;
    const [removed] = listeners.splice(index, 1);
    store(this, name, listeners);
    if (this._events.removeListener) this.emit('removeListener', name, listeners.length === 0 ? removed.listener ?? listener : listener);
    return this;
  }

  /** @this {Capturing} @param {...Events.Name} only */
  removeAllListeners(...only) {
    const names = only.length > 0 ? [only[0]] : [...this.eventNames().filter((name) => name !== 'removeListener'), 'removeListener'];
    for (const name of names) {
      for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
    }
    return this;
  }

  /** @this {Capturing} @param {Events.Name} name */
  listeners(name) {
    return listenersOf(this, name).map((listener) => listener.listener ?? listener);
  }

  /** @this {Capturing} @param {Events.Name} name */
  rawListeners(name) {
    return listenersOf(this, name);
  }

  /** @this {Capturing} @param {Events.Name} name @param {Events.Listener} [only] */
  listenerCount(name, only) {
    const listeners = listenersOf(this, name);
    return only && host.rules.listenerCountFilters ? listeners.filter((listener) => listener === only || listener.listener === only).length : listeners.length;
  }

  /** @this {Capturing} */
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  }

  /** @this {Capturing} @param {number} limit */
  setMaxListeners(limit) {
    errors().checkType(limit, 'number', 'setMaxListeners');
    if (!(limit >= 0)) throw errors().outOfRange('setMaxListeners', '>= 0', limit);
    this._maxListeners = limit;
    return this;
  }

  /** @this {Capturing} @returns {number} */
  getMaxListeners() {
    return this._maxListeners ?? settings.defaultMaxListeners;
  }
});

Emitter.prototype.on = Emitter.prototype.addListener;
Emitter.prototype.off = Emitter.prototype.removeListener;

/** @type {{defaultMaxListeners: number, captureRejections: boolean}} */
const settings = Object.assign(Emitter, { defaultMaxListeners: 10, captureRejections: false });

// The process becomes an emitter only when one of its members is missed, and instanceof misses none.
Object.defineProperty(Emitter, Symbol.hasInstance, {
  configurable: true,
  /** @this {Function} @param {unknown} value */
  value(value) {
    if (value === require('native/globals').process) require('process-members');
    return Function.prototype[Symbol.hasInstance].call(this, value);
  },
});

require('internal/lazily')(Emitter, { EventEmitterAsyncResource: () => require('internal/resource-emitter') });

module.exports = host.guard(Object.assign(/** @type {Callable<Events.Emitter, [options?: object]>} */ (Emitter), {
  EventEmitter: Emitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  /** @param {Events.Emitter | Events.Target} source @param {string} name @param {object} [options] */
  once: (source, name, options) => require('internal/awaited-events').once(source, name, options),
  /** @param {Events.Emitter | Events.Target} source @param {string} name @param {object} [options] */
  on: (source, name, options) => require('internal/awaited-events').on(source, name, options),
  /** @param {Events.Emitter} emitter @param {Events.Name} name */
  listenerCount: (emitter, name) => listenersOf(emitter, name).length,
  /** @param {Events.Emitter | InstanceType<typeof import('event-target').EventTarget>} source @param {string} name */
  getEventListeners: (source, name) => ('listeners' in source ? source.listeners(name) : require('event-target').listenersOf(source, name).map(({ callback }) => callback)),
  /** @param {Events.Signal} signal @param {() => void} listener */
  addAbortListener(signal, listener) {
    if (signal.aborted) host.microtask('events.addAbortListener', listener);
    else signal.addEventListener('abort', listener, { once: true });
    return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
  },
  /** @param {Events.Emitter} emitter */
  getMaxListeners: (emitter) => emitter._maxListeners ?? settings.defaultMaxListeners,
  /** @param {number} limit @param {...Events.Emitter} emitters */
  setMaxListeners(limit, ...emitters) {
    if (emitters.length === 0) settings.defaultMaxListeners = limit;
    for (const emitter of emitters) emitter.setMaxListeners?.(limit);
  },
}), 'events', 'events');
