const { isObject, hide, tag, read } = require('builtins');
const { suppress } = require('suppressed-error');

/** What disposes of one resource. It is undefined for a null one, which still costs an await. */
/** @typedef {(() => unknown) | undefined} Release */

/**
 * @param {unknown} callback
 * @returns {(...values: unknown[]) => unknown}
 */
function callable(callback) {
  if (typeof callback !== 'function') throw new TypeError(`${String(callback)} is not a function`);
  return /** @type {() => unknown} */ (callback);
}

/** The resources of one stack, the latest last. */
class Resources {
  /** @type {Release[]} */
  releases = [];
  isDisposed = false;
  /** @type {unknown[]} */
  #failure = [];

  /** @param {string} method */
  open(method) {
    if (this.isDisposed) throw new ReferenceError(`Cannot call ${method} on an already-disposed DisposableStack`);
    return this.releases;
  }

  take() {
    this.isDisposed = true;
    return this.releases.splice(0);
  }

  /** @param {unknown} error */
  fail(error) {
    this.#failure = [this.#failure.length > 0 ? suppress(error, this.#failure[0]) : error];
  }

  rethrow() {
    if (this.#failure.length > 0) throw this.#failure.pop();
  }
}

/** @param {unknown} value */
function checkResource(value) {
  if (!isObject(value)) throw new TypeError('An object is expected with `using` declarations');
}

class DisposableStack {
  #resources = new Resources();

  get disposed() {
    return this.#resources.isDisposed;
  }

  /** @param {unknown} value */
  use(value) {
    const releases = this.#resources.open('DisposableStack.prototype.use');
    if (value != null) {
      checkResource(value);
      const method = callable(read(value, Symbol.dispose));
      releases.push(() => method.call(value));
    }
    return value;
  }

  /**
   * @param {unknown} value
   * @param {unknown} onDispose
   */
  adopt(value, onDispose) {
    const releases = this.#resources.open('DisposableStack.prototype.adopt');
    releases.push(callable(onDispose).bind(undefined, value));
    return value;
  }

  /** @param {unknown} onDispose */
  defer(onDispose) {
    this.#resources.open('DisposableStack.prototype.defer').push(callable(onDispose));
  }

  move() {
    this.#resources.open('DisposableStack.prototype.move');
    const moved = new DisposableStack();
    moved.#resources.releases = this.#resources.take();
    return moved;
  }

  dispose() {
    for (const release of this.#resources.take().reverse()) {
      try {
        release?.();
      } catch (error) {
        this.#resources.fail(error);
      }
    }
    this.#resources.rethrow();
  }
}

class AsyncDisposableStack {
  #resources = new Resources();

  get disposed() {
    return this.#resources.isDisposed;
  }

  /** @param {unknown} value */
  use(value) {
    const releases = this.#resources.open('AsyncDisposableStack.prototype.use');
    if (value == null) {
      releases.push(undefined);
      return value;
    }
    checkResource(value);
    const asyncMethod = read(value, Symbol.asyncDispose);
    const method = callable(asyncMethod ?? read(value, Symbol.dispose));
    releases.push(asyncMethod ? () => method.call(value) : async () => void method.call(value));
    return value;
  }

  /**
   * @param {unknown} value
   * @param {unknown} onDisposeAsync
   */
  adopt(value, onDisposeAsync) {
    const releases = this.#resources.open('AsyncDisposableStack.prototype.adopt');
    releases.push(callable(onDisposeAsync).bind(undefined, value));
    return value;
  }

  /** @param {unknown} onDisposeAsync */
  defer(onDisposeAsync) {
    this.#resources.open('AsyncDisposableStack.prototype.defer').push(callable(onDisposeAsync));
  }

  move() {
    this.#resources.open('AsyncDisposableStack.prototype.move');
    const moved = new AsyncDisposableStack();
    moved.#resources.releases = this.#resources.take();
    return moved;
  }

  async disposeAsync() {
    const releases = this.#resources.take().reverse();
    let hasAwaited = false;
    for (const release of releases.filter((each) => each !== undefined)) {
      try {
        const result = release();
        hasAwaited = true;
        await result;
      } catch (error) {
        this.#resources.fail(error);
      }
    }
    if (!hasAwaited && releases.includes(undefined)) await undefined;
    this.#resources.rethrow();
  }
}

hide(DisposableStack.prototype, Symbol.dispose, DisposableStack.prototype.dispose);
hide(AsyncDisposableStack.prototype, Symbol.asyncDispose, AsyncDisposableStack.prototype.disposeAsync);
tag(DisposableStack.prototype, 'DisposableStack');
tag(AsyncDisposableStack.prototype, 'AsyncDisposableStack');

/** @this {Iterator<unknown>} */
function disposeIterator() {
  this.return?.();
}

/** @this {AsyncIterator<unknown>} */
async function disposeAsyncIterator() {
  const close = this.return;
  if (close != null) await close.call(this);
}

module.exports = { DisposableStack, AsyncDisposableStack, disposeIterator, disposeAsyncIterator };
