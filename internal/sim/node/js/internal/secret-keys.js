// KeyObject, for secrets only. Packages tell a secret from a PEM key by trying to read it as one.
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');

class KeyObject {
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = Buffer.from(bytes);
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return this.#bytes.length;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  /** @param {{format?: string}} [options] */
  export(options) {
    return options?.format === 'jwk' ? { kty: 'oct', k: this.#bytes.toString('base64url') } : Buffer.from(this.#bytes);
  }

  /** @param {KeyObject} other */
  equals(other) {
    return this.#bytes.equals(other.#bytes);
  }
}
host.guard(KeyObject.prototype, 'crypto.KeyObject', 'crypto.KeyObject');

/** @param {string} api */
const readingPEM = (api) => (/** @type {unknown} */ key) => {
  if ((typeof key !== 'string' && !ArrayBuffer.isView(key)) || bytesOf(key).includes('-----BEGIN')) host.unmodelled(api);
  throw Object.assign(new Error('error:1E08010C:DECODER routines::unsupported'), { library: 'DECODER routines', reason: 'unsupported', code: 'ERR_OSSL_UNSUPPORTED' });
};

module.exports = {
  KeyObject,
  createSecretKey: (/** @type {unknown} */ key, /** @type {string} */ encoding) => new KeyObject(bytesOf(key, encoding, 'key')),
  createPrivateKey: readingPEM('crypto.createPrivateKey'),
  createPublicKey: readingPEM('crypto.createPublicKey'),
};
