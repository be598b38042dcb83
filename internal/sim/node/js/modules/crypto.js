const native = require('native/crypto');
const { submit, tick } = require('native/loop');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const { checkCallback, checkInteger, coded, outOfRange } = require('internal/errors');
const { Hash, Hmac, hash: hashAtOnce, hashName } = require('internal/hashes');
const keys = require('internal/secret-keys');

/** @typedef {{milliseconds: number, result: () => unknown}} Work */

const maxInteger = 2 ** 31 - 1;
/** Milliseconds of the slowest key that is worked out, and of the slowest that is worked out unasked. */
const [maxComputed, maxEager] = [1000, 1];

host.spend(1, 8);

/** Work takes between a third and four times its usual time, depending on the machine. @param {number} usual */
const bounds = (usual) => ({ least: usual / 3, usual: 0.05 + usual, most: 0.5 + 4 * usual });

/** @param {Work} work */
function runHere({ milliseconds, result }) {
  host.spend(bounds(milliseconds).least, bounds(milliseconds).most);
  return result();
}

/** @param {string} name @param {Work} work @param {Function} callback */
function runOnPool(name, { milliseconds, result }, callback) {
  checkCallback(callback, 'callback');
  submit(`crypto.${name}`, () => callback(null, result()), { ...bounds(milliseconds), usesPool: true, computes: true });
}

/**
 * Stands for a Buffer whose bytes are made when they are first needed. Most programs that keep the
 * pool busy never look at the result.
 * @param {number} length @param {() => ArrayBuffer} make
 */
function lazyBuffer(length, make) {
  /** @type {Bytes | undefined} */
  let made;
  const bytes = () => (made ??= Buffer.from(make()));
  return new Proxy(Object.create(Buffer.prototype), {
    get(_, key) {
      if (key === 'length' || key === 'byteLength') return length;
      // A promise that is resolved with it asks for this.
      if (key === 'then') return undefined;
      /** @type {unknown} */
      const value = Reflect.get(bytes(), key);
      return typeof value === 'function' && key !== 'constructor' ? value.bind(made) : value;
    },
    set: (_, key, value) => Reflect.set(bytes(), key, value),
    has: (_, key) => key in bytes(),
  });
}

/** @param {'pbkdf2' | 'scrypt' | 'hkdf'} name @param {number} milliseconds @param {unknown} secret @param {unknown} salt @param {number} size @param {...unknown} rest @returns {Work} */
function derivation(name, milliseconds, secret, salt, size, ...rest) {
  checkInteger(size, 'keylen', 0, maxInteger);
  const inputs = [Buffer.from(bytesOf(secret, '', 'password')), Buffer.from(bytesOf(salt, '', 'salt'))];
  const make = () => (milliseconds > maxComputed ? host.stop('node.costly-key', { api: `crypto.${name}` }) : Reflect.apply(native[name], null, [...inputs, size, ...rest]));
  return { milliseconds, result: () => (milliseconds > maxEager ? lazyBuffer(size, make) : Buffer.from(make())) };
}

/** Each gives Work. @type {Record<string, Function>} */
const derivations = {
  /** @param {unknown} password @param {unknown} salt @param {number} iterations @param {number} size @param {string} digest */
  pbkdf2(password, salt, iterations, size, digest) {
    const hash = hashName(digest, 'digest');
    checkInteger(iterations, 'iterations', 1, maxInteger);
    const digestSize = Number(native.sizeOf(hash));
    const rounds = iterations * Math.ceil(size / digestSize);
    return derivation('pbkdf2', rounds * (digestSize > 32 ? 0.0006 : 0.0003), password, salt, size, hash, iterations);
  },
  /** @param {unknown} password @param {unknown} salt @param {number} size @param {Record<string, number | undefined>} options */
  scrypt(password, salt, size, options = {}) {
    const cost = options.N ?? options.cost ?? 16384;
    const blockSize = options.r ?? options.blockSize ?? 8;
    const lanes = options.p ?? options.parallelization ?? 1;
    if (cost < 2 || (cost & (cost - 1)) !== 0 || 128 * blockSize * (cost + lanes + 2) > (options.maxmem ?? 32 << 20)) {
      throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
    }
    return derivation('scrypt', cost * blockSize * lanes * 0.0004, password, salt, size, cost, blockSize, lanes);
  },
  /** @param {string} digest @param {unknown} secret @param {unknown} salt @param {unknown} info @param {number} size */
  hkdf(digest, secret, salt, info, size) {
    const { result } = derivation('hkdf', 0, secret, salt, size, hashName(digest, 'digest'), bytesOf(info, '', 'info'));
    return { milliseconds: 0.01, result: () => /** @type {Uint8Array} */ (result()).buffer };
  },
};

/** @param {number} size @returns {ArrayBuffer} */
function random(size) {
  if (require('internal/setting').mayMatter()) host.assume('node.seeded-bytes');
  return native.random(size);
}

/** @param {number} size */
const randomTime = (size) => size / 1e6;

/** @param {(ArrayBuffer | ArrayBufferView) & {BYTES_PER_ELEMENT?: number}} target @param {number} [size] @returns {Work} */
function filling(target, offset = 0, size) {
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const range = (target instanceof ArrayBuffer ? Buffer.from(target) : bytesOf(target, '', 'buf')).subarray(offset * unit, size && (offset + size) * unit);
  return { milliseconds: randomTime(range.length), result: () => (range.set(new Uint8Array(random(range.length))), target) };
}

let hasRandomIntegers = false;

/** Node keeps a store of random bytes, so only the call that fills it waits for the pool. @param {...(number | Function)} parameters */
function randomInt(...parameters) {
  const callback = parameters.find((parameter) => typeof parameter === 'function');
  const range = parameters.filter((parameter) => typeof parameter !== 'function');
  const [min, max] = range.length > 1 ? range : [0, range[0]];
  if (!(max > min)) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const result = () => {
    hasRandomIntegers = true;
    return min + Number(new BigUint64Array(random(8))[0] % BigInt(max - min));
  };
  if (!callback) return result();
  if (hasRandomIntegers) return tick('crypto.randomInt', callback, undefined, result());
  return runOnPool('randomInt', { milliseconds: 0, result }, (/** @type {null} */ _, /** @type {number} */ value) => callback(undefined, value));
}

function randomUUID() {
  const bytes = Buffer.from(random(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Only the hashes that have a model are listed. */
const noteShortList = () => (require('internal/setting').isUserAsking() && host.assume('node.invented-value', { name: 'crypto.getHashes()' }), true);

/** @type {Record<string, unknown>} */
const crypto = {
  createHash: (/** @type {string} */ algorithm) => new Hash(algorithm),
  createHmac: (/** @type {string} */ algorithm, /** @type {unknown} */ key) => new Hmac(algorithm, bytesOf(key instanceof keys.KeyObject ? key.export() : key, '', 'key')),
  getHashes: () => ['md5', 'sha1', 'sha224', 'sha256', 'sha3-224', 'sha3-256', 'sha3-384', 'sha3-512', 'sha384', 'sha512', 'sha512-224', 'sha512-256'].filter(noteShortList),
  ...keys,
  Hash,
  Hmac,
  getFips: () => 0,
  createCipheriv: (/** @type {[string, unknown, unknown]} */ ...parameters) => new (require('internal/ciphers').Cipher)(false, ...parameters),
  createDecipheriv: (/** @type {[string, unknown, unknown]} */ ...parameters) => new (require('internal/ciphers').Cipher)(true, ...parameters),
  hash: hashAtOnce,
  randomInt,
  randomUUID,
  /** @param {number} size @param {Function} [callback] */
  randomBytes(size, callback) {
    checkInteger(size, 'size', 0, maxInteger);
    if (callback === undefined) return runHere({ milliseconds: randomTime(size), result: () => Buffer.from(random(size)) });
    if (size === 0 && host.rules.noRandomBytesCallBackAtOnce) return callback(null, Buffer.alloc(0));
    return runOnPool('randomBytes', { milliseconds: randomTime(size), result: () => lazyBuffer(size, () => random(size)) }, callback);
  },
  /** @param {ArrayBufferView} target @param {...(number | Function)} rest */
  randomFill(target, ...rest) {
    const callback = /** @type {Function} */ (rest.pop());
    runOnPool('randomFill', filling(target, ...rest.map(Number)), callback);
  },
  randomFillSync: (/** @type {ArrayBufferView} */ target, /** @type {number[]} */ ...range) => runHere(filling(target, ...range)),
  getRandomValues: (/** @type {ArrayBufferView} */ target) => runHere(filling(target)),
  /** @param {unknown} left @param {unknown} right */
  timingSafeEqual(left, right) {
    if (bytesOf(left).length !== bytesOf(right).length) {
      throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
    }
    return bytesOf(left).equals(bytesOf(right));
  },
};

for (const [name, describe] of Object.entries(derivations)) {
  crypto[`${name}Sync`] = (/** @type {unknown[]} */ ...parameters) => runHere(describe(...parameters));
  crypto[name] = (/** @type {unknown[]} */ ...parameters) => runOnPool(name, describe(...parameters.slice(0, -1)), /** @type {Function} */ (parameters.at(-1)));
}

require('internal/lazily')(crypto, {
  webcrypto: () => require('subtle-crypto').crypto,
  subtle: () => Reflect.get(require('subtle-crypto').crypto, 'subtle'),
  constants: () => require('native/constants').table('crypto'),
});

module.exports = host.guard(crypto, 'crypto', 'crypto');
