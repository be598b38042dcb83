// crypto.subtle, for digests and HMACs. Each is a trip to the thread pool.
const { crypto } = require('web-crypto');
const { exception, expose, internal, printAs, refuseConstruction } = require('interface');

/** @typedef {string | {name: string, hash?: Algorithm}} Algorithm */
/** @typedef {ArrayBuffer | ArrayBufferView} Data */

/** @param {Algorithm} [algorithm] */
const nameOf = (algorithm) => `${typeof algorithm === 'object' ? algorithm.name : algorithm}`.toUpperCase();

/** @param {Algorithm} [algorithm] */
function hashOf(algorithm) {
  const name = nameOf(algorithm);
  if (/^(SHA3|CSHAKE)/.test(name)) host.stop('node.unknown-hash', { algorithm: name });
  if (!/^SHA-(1|256|384|512)$/.test(name)) throw exception('NotSupportedError', 'Unrecognized algorithm name');
  return name;
}

/** @param {Data} data @param {string} method @param {string} place */
function copyOf(data, method, place) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice());
  const message = `Failed to execute '${method}' on 'SubtleCrypto': ${place} argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
  throw Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });
}

/** @type {WeakMap<CryptoKey, Uint8Array>} */
const secrets = new WeakMap();

class CryptoKey {
  type = 'secret';

  /** @param {symbol} key @param {boolean} extractable @param {{name: string, length: number, hash: {name: string}}} algorithm @param {string[]} usages */
  constructor(key, extractable, algorithm, usages) {
    refuseConstruction(key, 'CryptoKey');
    this.extractable = extractable;
    this.algorithm = algorithm;
    this.usages = usages;
  }
}

/**
 * @template Result
 * @param {string} method @param {string} hash @param {Data} data @param {CryptoKey | undefined} key @param {(digest: ArrayBuffer) => Result} finish
 * @returns {Promise<Result>}
 */
function digestOnPool(method, hash, data, key, finish) {
  if (key && !key.usages.includes(method)) throw exception('InvalidAccessError', `Unable to use this key to ${method}`);
  const bytes = copyOf(data, method, method === 'digest' ? '2nd' : method === 'sign' ? '3rd' : '4th');
  const digest = require('native/crypto').digest(hash.replace('SHA-', 'sha'), bytes, key && secrets.get(key));
  const work = { usual: 0.05 + bytes.length / 1e6, most: 0.5 + bytes.length / 2e5, usesPool: true };
  return new Promise((resolve) => require('native/loop').submit(`crypto.subtle.${method}`, () => resolve(finish(digest)), work));
}

class SubtleCrypto {
  /** @param {Algorithm} algorithm @param {Data} data */
  async digest(algorithm, data) {
    return await digestOnPool('digest', hashOf(algorithm), data, undefined, (digest) => digest);
  }

  /** @param {string} format @param {Data} data @param {Algorithm} algorithm @param {boolean} extractable @param {string[]} usages */
  async importKey(format, data, algorithm, extractable, usages) {
    if (format !== 'raw' || nameOf(algorithm) !== 'HMAC') host.stop('node.key-parameters', { api: 'crypto.subtle.importKey' });
    const [hash, secret] = [hashOf(Object(algorithm).hash), copyOf(data, 'importKey', '2nd')];
    if (secret.length === 0) throw exception('DataError', 'Zero-length key is not supported');
    const key = new CryptoKey(internal, Boolean(extractable), { name: 'HMAC', length: 8 * secret.length, hash: { name: hash } }, [...usages]);
    secrets.set(key, secret);
    return key;
  }

  /** @param {Algorithm} _algorithm @param {CryptoKey} key @param {Data} data */
  async sign(_algorithm, key, data) {
    return await digestOnPool('sign', key.algorithm.hash.name, data, key, (digest) => digest);
  }

  /** @param {Algorithm} _algorithm @param {CryptoKey} key @param {Data} signature @param {Data} data */
  async verify(_algorithm, key, signature, data) {
    const given = copyOf(signature, 'verify', '3rd').join();
    return await digestOnPool('verify', key.algorithm.hash.name, data, key, (digest) => new Uint8Array(digest).join() === given);
  }
}

expose({ CryptoKey });
Object.defineProperty(SubtleCrypto.prototype, Symbol.toStringTag, { value: 'SubtleCrypto', configurable: true });
host.guard(SubtleCrypto.prototype, 'SubtleCrypto', 'Crypto.subtle');
host.guard(SubtleCrypto, 'SubtleCrypto.constructor', 'SubtleCrypto');
printAs(CryptoKey, (key) => ({ ...key }));
Object.defineProperty(Object.getPrototypeOf(crypto), 'subtle', { value: new SubtleCrypto(), configurable: true });

module.exports = { crypto, CryptoKey, SubtleCrypto };
