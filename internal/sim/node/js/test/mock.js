// Spies. Mocked modules are not modelled.
const { checkInteger, coded, show } = require('internal/errors');

/** @param {object} object @param {string} label @param {string[]} names */
function refuse(object, label, names) {
  for (const name of names) Object.defineProperty(object, name, { get: () => host.unmodelled(`${label}.${name}`) });
}

/** Finds a method where it is, perhaps on a prototype. @param {object | null} holder @param {string} name @returns {PropertyDescriptor} */
function descriptorOf(holder, name) {
  // A stand-in has no descriptor.
  if (!holder) return { writable: true, enumerable: true, configurable: true };
  return Object.getOwnPropertyDescriptor(holder, name) ?? descriptorOf(Object.getPrototypeOf(holder), name);
}

/** The `mock` property of a spy. */
class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, Function>} */
  #once = new Map();
  #implementation;

  /** @param {Function} implementation @param {() => void} restore */
  constructor(implementation, restore) {
    this.#implementation = implementation;
    this.restore = restore;
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  resetCalls() {
    this.#calls = [];
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    this.#implementation = implementation;
  }

  /** @param {Function} implementation */
  mockImplementationOnce(implementation, call = this.#calls.length) {
    checkInteger(call, 'onCall', this.#calls.length, Number.MAX_SAFE_INTEGER);
    this.#once.set(call, implementation);
  }

  /** @param {MockFunctionContext} mock @param {unknown} self @param {unknown[]} values @param {Function} [target] @param {Function} [newTarget] */
  static invoke(mock, self, values, target, newTarget) {
    const implementation = mock.#once.get(mock.#calls.length) ?? mock.#implementation;
    mock.#once.delete(mock.#calls.length);
    /** @type {Record<string, unknown>} */
    const call = { __proto__: null, arguments: [...values], error: undefined, result: undefined, stack: new Error(), target, this: self };
    try {
      return (call.result = newTarget ? (call.this = Reflect.construct(implementation, values, newTarget)) : Reflect.apply(implementation, self, values));
    } catch (error) {
      throw (call.error = error);
    } finally {
      mock.#calls.push(call);
    }
  }
}

class MockTracker {
  /** @type {MockFunctionContext[]} */
  #mocks = [];
  /** @type {InstanceType<typeof import('test/mock-timers').MockTimers> | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('test/mock-timers').MockTimers)());
  }

  /** @param {Function} original @param {unknown} replacement @param {unknown} options @param {() => void} [undo] */
  #spy(original, replacement, options, undo) {
    if (options || typeof replacement === 'object') host.stop('node.mock-options');
    /** @type {MockFunctionContext} */
    const mock = new MockFunctionContext(typeof replacement === 'function' ? replacement : original, undo ?? (() => mock.mockImplementation(original)));
    this.#mocks.push(mock);
    return new Proxy(original, {
      apply: (_, self, values) => MockFunctionContext.invoke(mock, self, values),
      construct: (target, values, newTarget) => MockFunctionContext.invoke(mock, undefined, values, target, newTarget),
      get: (target, name) => (name === 'mock' ? mock : Reflect.get(target, name)),
    });
  }

  /** @param {Function} [original] @param {Function} [replacement] @param {object} [options] */
  fn(original = function () {}, replacement, options) {
    return this.#spy(original, typeof original === 'function' ? replacement : original, options);
  }

  /** @param {Record<string, Function>} object @param {string} name @param {Function} [replacement] @param {object} [options] */
  method(object, name, replacement, options) {
    const original = object[name];
    if (typeof original !== 'function') throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'methodName' must be a method. Received ${show(original)}`);
    const { writable = true, enumerable, configurable } = descriptorOf(object, name);
    const install = (/** @type {Function} */ value) => void Object.defineProperty(object, name, { value, writable, enumerable, configurable });
    const spy = this.#spy(original, replacement, options, () => install(original));
    install(spy);
    return spy;
  }

  restoreAll() {
    for (const mock of this.#mocks) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}
refuse(MockTracker.prototype, 'mock', ['getter', 'module', 'property', 'setter']);

module.exports = { MockTracker, refuse };
