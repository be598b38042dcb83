// crypto's Hash and Hmac. They keep their input until the digest is asked for.
const native = require('native/crypto');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const { checkType, coded } = require('internal/errors');

/** @param {string} algorithm */
function hashName(algorithm, argument = 'algorithm') {
  checkType(algorithm, 'string', argument);
  const name = algorithm.toLowerCase().replace(/^rsa-|-/g, '');
  return native.sizeOf(name) ? name : host.stop('node.unknown-hash', { algorithm });
}

const finalized = () => coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

/** @type {WeakMap<object, {name: string, key?: Uint8Array, parts?: Uint8Array[]}>} */
const states = new WeakMap();

/** @param {object} hash */
const stateOf = (hash) => /** @type {NonNullable<ReturnType<typeof states.get>>} */ (states.get(hash));

/** @param {object} hash */
function digestSoFar(hash) {
  const { name, key, parts } = stateOf(hash);
  // Only an HMAC may be asked again.
  if (!parts && key) return Buffer.alloc(0);
  if (!parts) throw finalized();
  const data = Buffer.concat(parts);
  host.spend(0.001 + data.length / 2e6, 0.01 + data.length / 2e5);
  return Buffer.from(native.digest(name, data, key));
}

const methods = {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    const { parts } = stateOf(this);
    if (!parts) throw finalized();
    parts.push(Buffer.from(bytesOf(data, encoding)));
    return this;
  },

  /** @param {string} [encoding] */
  digest(encoding) {
    const digest = digestSoFar(this);
    stateOf(this).parts = undefined;
    return Buffer.isEncoding(encoding) ? digest.toString(encoding) : digest;
  },
};

class Hash {
  /** @param {string} algorithm */
  constructor(algorithm) {
    states.set(this, { name: hashName(algorithm), parts: [] });
  }

  copy() {
    const { name, parts } = stateOf(this);
    if (!parts) throw finalized();
    return methods.update.call(Object(new Hash(name)), Buffer.concat(parts));
  }
}

class Hmac {
  /** @param {string} algorithm @param {Uint8Array} key */
  constructor(algorithm, key) {
    states.set(this, { name: hashName(algorithm), key, parts: [] });
  }
}

/** Each is a Transform too, but becomes one only when it is used so. @param {typeof methods} hash @param {string | symbol} name */
function becomeStream(hash, name) {
  const { Transform } = require('stream/duplex');
  if (!host.rules.streamsDestroyThemselves) host.stop('coverage.module-not-modelled', { runtime: host.rules.title, name: 'stream' });
  const own = { ...methods, constructor: hash.constructor, copy: Reflect.get(hash, 'copy') };
  Object.setPrototypeOf(hash, Object.assign(Object.create(Transform.prototype), own));
  Transform.call(hash, {
    decodeStrings: false,
    transform: (/** @type {unknown} */ chunk, /** @type {string} */ encoding, /** @type {Function} */ done) => (hash.update(chunk, encoding), done()),
    flush: (/** @type {Function} */ done) => done(null, digestSoFar(hash)),
  });
  return Reflect.get(hash, name);
}

for (const { prototype } of [Hash, Hmac]) {
  Object.assign(prototype, methods);
  for (const name of ['_readableState', '_writableState', 'on', 'once', 'write', 'end', 'read', 'pipe', 'setEncoding', 'toArray', Symbol.asyncIterator]) {
    Object.defineProperty(prototype, name, { get() { return becomeStream(this, name); } });
  }
}

/** @param {string} algorithm @param {unknown} data */
const hash = (algorithm, data, encoding = 'hex') => methods.update.call(Object(new Hash(algorithm)), data).digest(encoding);

module.exports = { Hash, Hmac, hash, hashName };
