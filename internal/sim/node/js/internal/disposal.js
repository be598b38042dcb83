// What `using` and `await using` call on Node's objects.

/** @param {object} prototype @param {symbol} key @param {Function} method */
const define = (prototype, key, method) => Object.defineProperty(prototype, key, { value: method, writable: true, configurable: true });

/** @template {object} Self @param {Self} prototype @param {(self: Self) => unknown} release */
exports.onDispose = (prototype, release) => define(prototype, Symbol.dispose, /** @this {Self} */ function () {
  release(this);
});

/** @template {object} Self @param {Self} prototype @param {(self: Self) => Promise<unknown> | undefined} release gives what to wait for, if anything */
exports.onAsyncDispose = (prototype, release) => define(prototype, Symbol.asyncDispose, /** @this {Self} */ async function () {
  const released = release(this);
  if (released) await released;
});
