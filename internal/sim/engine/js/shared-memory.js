// A SharedArrayBuffer is an ArrayBuffer with another prototype. Threads take turns, so any operation is atomic.

const { hide, tag } = require('builtins');
const threads = require('native/atomics');

const lengthOf = /** @type {(this: unknown) => number} */ (Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get);

class SharedArrayBuffer {
  /**
   * @param {number} length
   * @param {{maxByteLength?: number}} [options]
   */
  constructor(length, options = undefined) {
    if (options?.maxByteLength !== undefined) host.unmodelled('SharedArrayBuffer.grow');
    return /** @type {SharedArrayBuffer} */ (/** @type {unknown} */ (Reflect.construct(ArrayBuffer, [length], new.target)));
  }

  get byteLength() { return lengthOf.call(this); }
  get maxByteLength() { return lengthOf.call(this); }
  get growable() { return false; }

  /**
   * @this {ArrayBuffer}
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    return /** @type {SharedArrayBuffer} */ (Object.setPrototypeOf(new Uint8Array(this).slice(start, end).buffer, SharedArrayBuffer.prototype));
  }
}

tag(SharedArrayBuffer.prototype, 'SharedArrayBuffer');

/**
 * Is the clone of a shared buffer. Plain reads and writes cannot be watched, so it counts as one of them.
 * @param {ArrayBufferLike} buffer
 */
function share(buffer) {
  threads.touchSharedMemory();
  return /** @type {object} */ (Object.setPrototypeOf(threads.alias(buffer), SharedArrayBuffer.prototype));
}

/** @typedef {Int32Array} Cells Or any other array of integers, big ones too. */

/**
 * @param {Cells} cells
 * @param {number} index
 */
function checkedIndex(cells, index) {
  if (!ArrayBuffer.isView(cells) || !/^(Big)?(Int|Uint)\d+Array$/.test(cells[Symbol.toStringTag])) {
    throw new TypeError(`${Object.prototype.toString.call(cells)} is not an integer typed array.`);
  }
  const whole = Math.trunc(index) || 0;
  if (whole < 0 || whole >= cells.length) throw new RangeError('Invalid atomic access index');
  return whole;
}

/**
 * @param {Cells} cells
 * @param {number} value
 */
function integerFor(cells, value) {
  if (!cells[Symbol.toStringTag].startsWith('Big')) return Math.trunc(value) || 0;
  if (typeof value === 'number') throw new TypeError(`Cannot convert ${value} to a BigInt`);
  return /** @type {number} */ (/** @type {unknown} */ (BigInt(value)));
}

/**
 * Gives a value as the array would hold it.
 * @param {Cells} cells
 * @param {number} value
 */
function asHeld(cells, value) {
  return /** @type {Int32ArrayConstructor} */ (cells.constructor).of(integerFor(cells, value))[0];
}

/**
 * Gives the buffer and offset of a cell that can be waited on.
 * @param {Cells} cells
 * @param {number} index
 * @returns {[ArrayBufferLike, number]}
 */
function addressOf(cells, index) {
  const whole = checkedIndex(cells, index);
  if (!/^(Int32|BigInt64)Array$/.test(cells[Symbol.toStringTag])) throw new TypeError(`[object ${cells[Symbol.toStringTag]}] is not an int32 or BigInt64 typed array.`);
  return [cells.buffer, cells.byteOffset + whole * cells.BYTES_PER_ELEMENT];
}

/**
 * @param {Cells} cells
 * @param {number} index
 */
function load(cells, index) {
  const whole = checkedIndex(cells, index);
  threads.touchSharedMemory();
  return cells[whole];
}

/** @type {Record<string, (old: number, value: number) => number>} */
const operations = {
  add: (old, value) => old + value,
  sub: (old, value) => old - value,
  and: (old, value) => old & value,
  or: (old, value) => old | value,
  xor: (old, value) => old ^ value,
  exchange: (_, value) => value,
};

const methods = {
  load,
  /** @type {(cells: Cells, index: number, value: number) => number} */
  store(cells, index, value) {
    load(cells, index);
    cells[checkedIndex(cells, index)] = asHeld(cells, value);
    return integerFor(cells, value);
  },
  /** @type {(cells: Cells, index: number, expected: number, value: number) => number} */
  compareExchange(cells, index, expected, value) {
    const old = load(cells, index);
    if (old === asHeld(cells, expected)) cells[checkedIndex(cells, index)] = asHeld(cells, value);
    return old;
  },
  /** @type {(cells: Cells, index: number, expected: number, timeout?: number) => string} */
  wait(cells, index, expected, timeout) {
    const address = addressOf(cells, index);
    if (!(cells.buffer instanceof SharedArrayBuffer)) throw new TypeError(`[object ${cells[Symbol.toStringTag]}] is not a shared typed array.`);
    if (load(cells, index) !== asHeld(cells, expected)) return 'not-equal';
    const milliseconds = Number(timeout);
    return threads.wait(...address, Number.isNaN(milliseconds) ? Infinity : Math.max(milliseconds, 0)) ? 'ok' : 'timed-out';
  },
  /** @type {(cells: Cells, index: number, count?: number) => number} */
  notify(cells, index, count) {
    return threads.notify(...addressOf(cells, index), count === undefined ? Infinity : Math.trunc(count) || 0);
  },
  waitAsync: () => host.unmodelled('Atomics.waitAsync'),
  isLockFree: (/** @type {number} */ size) => [1, 2, 4, 8].includes(Math.trunc(size)),
  pause() {},
};

const Atomics = {};
for (const [name, method] of Object.entries(methods)) hide(Atomics, name, method);
for (const [name, operate] of Object.entries(operations)) {
  /** @type {Record<string, (cells: Cells, index: number, value: number) => number>} */
  const named = {
    [name](cells, index, value) {
      const old = load(cells, index);
      cells[checkedIndex(cells, index)] = operate(old, asHeld(cells, value));
      return old;
    },
  };
  hide(Atomics, name, named[name]);
}
tag(Atomics, 'Atomics');

module.exports = { SharedArrayBuffer, Atomics, share };
