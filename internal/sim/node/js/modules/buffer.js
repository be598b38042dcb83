const { encode, decode } = require('native/bytes');
const { encodingOf, isEncoding } = require('internal/encodings');
const { checkInteger, checkType, coded, invalidType, outOfRange } = require('internal/errors');

const kMaxLength = host.rules.maxBufferLength;
const shownBytes = 50;
const typed = Uint8Array.prototype;

/** @param {number | ArrayBuffer | ArrayLike<number>} source @param {number} [offset] @param {number} [length] @returns {Bytes} */
const create = (source, offset, length) => Object.setPrototypeOf(new Uint8Array(/** @type {ArrayBuffer} */ (source), offset, length), Buffer.prototype);

/** @param {unknown} value @param {string | number} [encodingOrOffset] @param {number} [length] @returns {Bytes} */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return create(encode(value, encodingOf(typeof encodingOrOffset === 'string' ? encodingOrOffset : '')));
  if (value instanceof ArrayBuffer) return create(value, Number(encodingOrOffset ?? 0), length);
  if (value instanceof String) return from(value.valueOf(), encodingOrOffset);
  const listed = /** @type {ArrayLike<number> & {[Symbol.toStringTag]?: string, type?: unknown, data?: unknown} | undefined} */ (value);
  if (listed?.[Symbol.toStringTag] === 'SharedArrayBuffer') return create(listed, Number(encodingOrOffset ?? 0), length);
  if (listed?.type === 'Buffer' && Array.isArray(listed.data)) return create(listed.data);
  if (typeof listed === 'object' && listed?.length !== undefined) return create(listed);
  throw invalidType('first argument', 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object', value);
}

/** @param {number} size @param {unknown} [fill] @param {string} [encoding] */
function alloc(size, fill, encoding) {
  checkType(size, 'number', 'size');
  if (!(size >= 0 && size <= kMaxLength)) throw outOfRange('size', `>= 0 && <= ${kMaxLength}`, size);
  return fill ? create(size).fill(fill, encoding) : create(size);
}

/** @param {unknown} value @param {string | number} [encodingOrOffset] @param {number} [length] @returns {Bytes} */
function Buffer(value, encodingOrOffset, length) {
  return typeof value === 'number' ? alloc(value) : from(value, encodingOrOffset, length);
}

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @param {Uint8Array} bytes */
const asText = (bytes) => decode(bytes.subarray(), 'latin1');

/** @param {Uint8Array} left @param {Uint8Array} right */
function compare(left, right) {
  checkBytes(left, 'buf1');
  checkBytes(right, 'buf2');
  const [one, other] = [asText(left), asText(right)];
  return Number(one > other) - Number(one < other);
}

/** @param {Uint8Array[]} list @param {number} [length] */
function concat(list, length) {
  if (!Array.isArray(list)) throw invalidType('list', 'an instance of Array', list);
  list.forEach((part, index) => checkBytes(part, `list[${index}]`));
  const whole = create(length ?? list.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of list) offset += place(whole, part, offset);
  return list.some((part) => Object.hasOwn(part, 'length')) ? require('internal/invented-bytes').markInvented(whole) : whole;
}

/** Copies as much as fits, and returns how much that was. @param {Uint8Array} target @param {Uint8Array} source @param {number} offset */
function place(target, source, offset) {
  if (offset >= target.length) return 0;
  const part = source.subarray(0, target.length - offset);
  target.set(part, offset);
  return part.length;
}

/** @param {Uint8Array} bytes @param {'indexOf' | 'lastIndexOf'} method @param {unknown} value @param {number | string | undefined} offset @param {string} [encoding] */
function search(bytes, method, value, offset, encoding) {
  if (typeof offset === 'string') [offset, encoding] = [undefined, offset];
  const needle = asText(typeof value === 'number' ? from([value]) : from(value, encoding));
  const start = offset && offset < 0 ? bytes.length + offset : offset;
  return method === 'lastIndexOf' && Number(start) < 0 && needle ? -1 : asText(bytes)[method](needle, start);
}

/** @type {ThisType<Bytes> & Record<string | symbol, Function>} */
const methods = {
  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = Infinity) {
    return decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encodingOf(encoding));
  },
  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const rest = this.length - shownBytes;
    const more = host.rules.bufferCountsHiddenBytes ? ` ... ${rest} more byte${rest > 1 ? 's' : ''}` : ' ... ';
    return `<Buffer ${this.toString('hex', 0, shownBytes).replace(/..(?!$)/g, '$& ')}${rest > 0 ? more : ''}>`;
  },
  /** @param {number} [start] @param {number} [end] */
  subarray(start, end) {
    return Object.setPrototypeOf(new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end), Buffer.prototype);
  },
  /** @param {Uint8Array} other */
  equals(other) {
    checkBytes(other, 'otherBuffer');
    return compare(this, other) === 0;
  },
  /** @param {Uint8Array} target @param {...number} bounds */
  compare(target, ...bounds) {
    return compare(this.subarray(bounds[2], bounds[3]), target.subarray(bounds[0], bounds[1]));
  },
  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, start = 0, end = Infinity) {
    checkBytes(target, 'target');
    return place(target, this.subarray(start, end), targetStart);
  },
  /** @param {string} text @param {...(number | string)} rest */
  write(text, ...rest) {
    const encoding = encodingOf(typeof rest.at(-1) === 'string' ? rest.pop() : '');
    const [offset = 0, length = Infinity] = /** @type {number[]} */ (rest);
    checkInteger(offset, 'offset', 0, this.length);
    const bytes = from(text, encoding);
    let end = Math.min(length, this.length - offset, bytes.length);
    // A character is written whole or not at all.
    while (encoding === 'utf8' && (bytes[end] & 0xc0) === 0x80) end--;
    return place(this, bytes.subarray(0, encoding === 'utf16le' ? end & ~1 : end), offset);
  },
  /** @param {unknown} value @param {...(number | string)} rest */
  fill(value, ...rest) {
    const encoding = typeof rest.at(-1) === 'string' ? rest.pop() : '';
    const range = this.subarray(.../** @type {number[]} */ (rest));
    const pattern = typeof value === 'string' || value instanceof Uint8Array ? from(value, encoding) : from([value]);
    if (pattern.length === 0) typed.fill.call(range, 0);
    for (let filled = place(range, pattern, 0); filled > 0 && filled < range.length; filled *= 2) range.copyWithin(filled, 0, filled);
    return this;
  },
  /** @param {unknown} value @param {number | string} [offset] @param {string} [encoding] */
  indexOf(value, offset, encoding) {
    return search(this, 'indexOf', value, offset, encoding);
  },
  /** @param {unknown} value @param {number | string} [offset] @param {string} [encoding] */
  lastIndexOf(value, offset, encoding) {
    return search(this, 'lastIndexOf', value, offset, encoding);
  },
  /** @param {[unknown, number?, string?]} parameters */
  includes(...parameters) {
    return this.indexOf(...parameters) >= 0;
  },
};

/** @param {Uint8Array} bytes @param {number} offset @param {number} size */
function viewOf(bytes, offset, size) {
  if (bytes.length < size) throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  if (!(offset >= 0 && offset <= bytes.length - size)) throw outOfRange('offset', `>= 0 and <= ${bytes.length - size}`, offset);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** Adds the read and write methods for one of DataView's types. @param {string} name @param {string} type @param {number} size */
function addNumberMethods(name, type, size) {
  /** @type {Function[]} */
  const [get, set] = [Reflect.get(DataView.prototype, `get${type}`), Reflect.get(DataView.prototype, `set${type}`)];
  const least = type.startsWith('Int') ? -(2 ** (8 * size - 1)) : 0;
  const most = /^(Int|Uint)/.test(type) ? least + 2 ** (8 * size) - 1 : undefined;
  for (const order of size === 1 ? [''] : ['BE', 'LE']) {
    /** @this {Bytes} */
    methods[`read${name}${order}`] = function (offset = 0) {
      return get.call(viewOf(this, offset, size), 0, order === 'LE');
    };
    /** @this {Bytes} */
    methods[`write${name}${order}`] = function (/** @type {number} */ value, offset = 0) {
      if (most && (value < least || value > most)) throw outOfRange('value', `>= ${least} and <= ${most}`, value);
      set.call(viewOf(this, offset, size), 0, value, order === 'LE');
      return offset + size;
    };
  }
}

for (const [name, type] of [['Int', 'Int'], ['UInt', 'Uint'], ['Uint', 'Uint']]) {
  for (const bits of [8, 16, 32]) addNumberMethods(name + bits, type + bits, bits / 8);
  addNumberMethods(`Big${name}64`, `Big${type}64`, 8);
}
for (const order of ['BE', 'LE']) {
  /** Gives a view's bytes, the most significant first. @param {DataView} view */
  const indexesOf = (view) => Array.from({ length: view.byteLength }, (_, index) => (order === 'BE' ? index : view.byteLength - 1 - index));
  for (const name of ['Int', 'UInt', 'Uint']) {
    /** @this {Bytes} @param {number} offset @param {number} size */
    methods[`read${name}${order}`] = function (offset, size) {
      checkInteger(size, 'byteLength', 1, 6);
      const view = viewOf(this, offset, size);
      return indexesOf(view).reduce((sum, index, rank) => sum * 256 + (rank === 0 && name === 'Int' ? view.getInt8(index) : view.getUint8(index)), 0);
    };
    /** @this {Bytes} @param {number} value @param {number} offset @param {number} size */
    methods[`write${name}${order}`] = function (value, offset, size) {
      checkInteger(size, 'byteLength', 1, 6);
      const [view, least] = [viewOf(this, offset, size), name === 'Int' ? -(2 ** (8 * size - 1)) : 0];
      if (value < least || value >= least + 256 ** size) throw outOfRange('value', `>= ${least} and <= ${least + 256 ** size - 1}`, value);
      indexesOf(view).forEach((index, rank) => view.setUint8(index, Math.floor(value / 256 ** (size - 1 - rank)) % 256));
      return offset + size;
    };
  }
}
for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  /** @this {Bytes} @param {number} [start] @param {number} [end] */
  methods[`${encoding}Slice`] = function (start, end) {
    return this.toString(encoding, start, end);
  };
  /** @this {Bytes} @param {string} text @param {number} [offset] @param {number} [length] */
  methods[`${encoding}Write`] = function (text, offset, length) {
    return methods.write.call(this, text, offset, length, encoding);
  };
}
for (const size of [2, 4, 8]) {
  /** @this {Bytes} */
  methods[`swap${8 * size}`] = function () {
    if (this.length % size !== 0) throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${8 * size}-bits`);
    for (let start = 0; start < this.length; start += size) this.subarray(start, start + size).reverse();
    return this;
  };
}
addNumberMethods('Float', 'Float32', 4);
addNumberMethods('Double', 'Float64', 8);

Object.setPrototypeOf(Buffer, Uint8Array);
Object.setPrototypeOf(Buffer.prototype, typed);
Object.assign(Buffer.prototype, methods, { slice: methods.subarray, toLocaleString: methods.toString, inspect: methods[Symbol.for('nodejs.util.inspect.custom')] });
host.guard(Buffer.prototype, 'buffer.Buffer', 'Buffer.prototype');
const WithStatics = host.guard(Object.assign(Buffer, {
  from,
  alloc,
  compare,
  concat,
  isEncoding,
  poolSize: 8192,
  allocUnsafe: (/** @type {number} */ size) => alloc(size),
  allocUnsafeSlow: (/** @type {number} */ size) => alloc(size),
  of: (/** @type {number[]} */ ...bytes) => from(bytes),
  /** @param {unknown} value @returns {value is Bytes} */
  isBuffer: (value) => value instanceof Buffer,
  /** @param {string | ArrayBufferView} value @param {string} [encoding] */
  byteLength(value, encoding) {
    if (typeof value === 'string') return encode(value, isEncoding(encoding) ? encodingOf(encoding) : 'utf8').byteLength;
    if (typeof value?.byteLength !== 'number') throw invalidType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
    return value.byteLength;
  },
}), 'Buffer.constructor', 'Buffer');

/** @param {number} size */
function SlowBuffer(size) {
  return alloc(size);
}

const blobs = { Blob: () => require('blob').Blob, File: () => require('blob').File };

module.exports = host.guard(require('internal/lazily')({
  Buffer: WithStatics,
  SlowBuffer,
  isAscii: (/** @type {ArrayBuffer | Uint8Array} */ bytes) => from(bytes).every((byte) => byte < 0x80),
  isUtf8: (/** @type {ArrayBuffer | Uint8Array} */ bytes) => from(from(bytes).toString()).equals(from(bytes)),
  kMaxLength,
  kStringMaxLength: 2 ** 29 - 24,
  INSPECT_MAX_BYTES: shownBytes,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: 2 ** 29 - 24 },
  atob: (/** @type {string} */ text) => Reflect.get(globalThis, 'atob')(text),
  btoa: (/** @type {string} */ text) => Reflect.get(globalThis, 'btoa')(text),
}, blobs), 'buffer', 'buffer');
