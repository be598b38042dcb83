// The context is a map from each storage to its store. Entering a store replaces it, and the
// engine hands it from a job to the jobs that it makes.
const { context, setContext } = require('native/loop');

/** @param {import('native/loop').Context} inner @param {Function} callback @param {unknown} self @param {unknown[]} values */
function runIn(inner, callback, self, values) {
  const outer = context();
  setContext(inner);
  try {
    return Reflect.apply(callback, self, values);
  } finally {
    setContext(outer);
  }
}

/** @param {Function} callback @param {import('native/loop').Context} captured @param {unknown} [self] */
function bind(callback, captured, self) {
  /** @this {unknown} @param {...unknown} values */
  function bound(...values) {
    return runIn(captured, callback, self === undefined ? this : self, values);
  }
  return bound;
}

class AsyncLocalStorage {
  #defaultValue;

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options) {
    this.#defaultValue = options?.defaultValue;
    Object.defineProperty(this, 'name', { value: options?.name ?? '' });
  }

  /** @param {Function} callback */
  static bind(callback) {
    return bind(callback, context());
  }

  static snapshot() {
    return bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...values) => callback(...values), context());
  }

  getStore() {
    return context()?.has(this) ? context()?.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    setContext(new Map(context()).set(this, store));
  }

  /** @param {unknown} store @param {Function} callback @param {...unknown} values */
  run(store, callback, ...values) {
    return runIn(new Map(context()).set(this, store), callback, null, values);
  }

  /** @param {Function} callback @param {...unknown} values */
  exit(callback, ...values) {
    return this.run(undefined, callback, ...values);
  }

  disable() {
    context()?.delete(this);
  }
}
host.guard(AsyncLocalStorage.prototype, 'async_hooks.AsyncLocalStorage', 'AsyncLocalStorage');

class AsyncResource {
  #captured = context();

  /** @param {Function} callback @param {string} [_type] @param {unknown} [self] */
  static bind(callback, _type, self) {
    return bind(callback, context(), self);
  }

  /** @param {Function} callback @param {unknown} [self] */
  bind(callback, self) {
    return bind(callback, this.#captured, self);
  }

  /** @param {Function} callback @param {unknown} [self] @param {...unknown} values */
  runInAsyncScope(callback, self, ...values) {
    return runIn(this.#captured, callback, self, values);
  }

  emitDestroy() {
    return this;
  }
}
host.guard(AsyncResource.prototype, 'async_hooks.AsyncResource', 'AsyncResource');

/** Packages make a hook as they load, and enable it only when asked to. */
function createHook() {
  const hook = { enable: host.standIn('AsyncHook.enable'), disable: () => /** @type {object} */ (hook) };
  return hook;
}

module.exports = host.guard({ AsyncLocalStorage, AsyncResource, createHook }, 'async_hooks', 'async_hooks');
