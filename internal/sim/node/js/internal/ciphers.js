// AES in the modes CBC, CTR and GCM. Each update converts the message so far, and gives what is new.
const { aes } = require('native/crypto');
const { Buffer } = require('modules/buffer');
const { StringDecoder } = require('modules/string_decoder');
const bytesOf = require('internal/bytes');
const { coded } = require('internal/errors');
const { KeyObject } = require('internal/secret-keys');
const { Transform } = require('stream/duplex');

const blockSize = 16;

/** @param {string} number @param {string} reason */
const providerError = (number, reason) => Object.assign(new Error(`error:${number}:Provider routines::${reason}`), {
  library: 'Provider routines', reason, code: `ERR_OSSL_${reason.toUpperCase().replaceAll(' ', '_')}`,
});

class Cipher extends Transform {
  #input = Buffer.alloc(0);
  #additional = Buffer.alloc(0);
  #delivered = 0;
  #pads = true;
  /** @type {Uint8Array | undefined} */
  #tag;
  /** @type {InstanceType<typeof StringDecoder> | undefined} */
  #decoder;
  #settings;

  /** @param {boolean} decrypts @param {string} algorithm @param {unknown} secret @param {unknown} start @param {{authTagLength?: number}} [options] */
  constructor(decrypts, algorithm, secret, start, options) {
    super();
    const [, bits, mode = 'cbc'] = /^aes-?(128|192|256)(?:-(cbc|ctr|gcm))?$/.exec(algorithm.toLowerCase()) ?? host.unmodelled(`crypto.createCipheriv('${algorithm}')`);
    const [key, vector] = [Buffer.from(bytesOf(secret instanceof KeyObject ? secret.export() : secret, '', 'key')), Buffer.from(bytesOf(start ?? '', '', 'iv'))];
    if (mode === 'gcm' ? vector.length === 0 : vector.length !== blockSize) throw coded(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    if (8 * key.length !== Number(bits)) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    this.#settings = { decrypts, mode, key, vector, tagLength: options?.authTagLength ?? blockSize };
  }

  /** @param {Uint8Array} input */
  #convert(input) {
    const { mode, decrypts, key, vector } = this.#settings;
    return Buffer.from(aes(mode, decrypts, key, vector, input, this.#additional));
  }

  /** @param {Bytes} output @param {string | undefined} encoding @param {boolean} isLast */
  #deliver(output, encoding, isLast) {
    const fresh = output.subarray(this.#delivered);
    this.#delivered = output.length;
    if (!encoding || encoding === 'buffer') return fresh;
    this.#decoder ??= new StringDecoder(encoding);
    return isLast ? this.#decoder.end(fresh) : this.#decoder.write(fresh);
  }

  /** @param {unknown} data @param {string} [inputEncoding] @param {string} [outputEncoding] */
  update(data, inputEncoding, outputEncoding) {
    let { length } = (this.#input = Buffer.concat([this.#input, bytesOf(data, inputEncoding)]));
    if (this.#settings.mode === 'cbc') {
      // The last block may be the one with the padding.
      if (this.#settings.decrypts && this.#pads && length > 0) length--;
      length -= length % blockSize;
    }
    return this.#deliver(this.#convert(this.#input.subarray(0, length)).subarray(0, length), outputEncoding, false);
  }

  #finishBlocks() {
    const { decrypts } = this.#settings;
    const missing = this.#pads && !decrypts ? blockSize - (this.#input.length % blockSize) : 0;
    const input = Buffer.concat([this.#input, Buffer.alloc(missing, missing)]);
    if (input.length % blockSize !== 0 || (this.#pads && input.length === 0)) throw providerError('1C80006B', 'wrong final block length');
    const output = this.#convert(input);
    if (!this.#pads || !decrypts) return output;
    const count = output[output.length - 1];
    if (count === 0 || count > blockSize || output.subarray(-count).some((byte) => byte !== count)) throw providerError('1C800064', 'bad decrypt');
    return output.subarray(0, -count);
  }

  /** @param {string} [encoding] */
  final(encoding) {
    const { mode, decrypts, tagLength } = this.#settings;
    const output = mode === 'cbc' ? this.#finishBlocks() : this.#convert(this.#input).subarray(0, this.#input.length);
    if (mode === 'gcm') {
      const tag = this.#convert(decrypts ? output : this.#input).subarray(-blockSize);
      if (!decrypts) this.#tag = tag.subarray(0, tagLength);
      else if (!this.#tag || !tag.subarray(0, this.#tag.length).equals(this.#tag)) throw new Error('Unsupported state or unable to authenticate data');
    }
    return this.#deliver(output, encoding, true);
  }

  setAutoPadding(pads = true) {
    this.#pads = pads;
    return this;
  }

  /** @param {unknown} data */
  setAAD(data) {
    this.#additional = Buffer.concat([this.#additional, bytesOf(data)]);
    return this;
  }

  getAuthTag() {
    if (!this.#tag) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state for operation getAuthTag');
    return this.#tag;
  }

  /** @param {unknown} tag @param {string} [encoding] */
  setAuthTag(tag, encoding) {
    this.#tag = Buffer.from(bytesOf(tag, encoding));
    return this;
  }

  /** @param {unknown} chunk @param {string} _encoding @param {Streams.Done} done */
  _transform(chunk, _encoding, done) {
    this.push(this.update(chunk));
    done();
  }

  /** @param {Streams.Done} done */
  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    return done();
  }
}

module.exports = { Cipher };
