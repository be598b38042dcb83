const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { encodingOf } = require('internal/encodings');

/** Counts the bytes at the end that start a character without completing it. @param {Uint8Array} bytes @param {string} encoding */
function unfinished(bytes, encoding) {
  if (encoding.startsWith('base64')) return bytes.length % 3;
  if (encoding === 'utf16le') {
    const odd = bytes.length % 2;
    return odd + ((bytes[bytes.length - odd - 1] & 0xfc) === 0xd8 ? 2 : 0);
  }
  for (let count = 1; encoding === 'utf8' && count <= Math.min(3, bytes.length); count++) {
    const leadingOnes = Math.clz32(~bytes[bytes.length - count] << 24);
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
  }
  return 0;
}

const held = Symbol('held');

/** @typedef {StringDecoder & {[held]: Bytes}} Decoder */

const Decoder = callable(class StringDecoder {
  /** @param {Decoder} self @param {string} [encoding] */
  static setUp(self, encoding) {
    self.encoding = encodingOf(encoding);
    self[held] = Buffer.alloc(0);
  }

  /** @this {Decoder} @param {unknown} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    const bytes = Buffer.concat([this[held], bytesOf(chunk, '', 'buf')]);
    const end = bytes.length - unfinished(bytes, this.encoding);
    this[held] = bytes.subarray(end);
    return bytes.toString(this.encoding, 0, end);
  }

  /** @this {Decoder} @param {unknown} [chunk] */
  end(chunk) {
    const text = (chunk === undefined ? '' : this.write(chunk)) + this[held].toString(this.encoding);
    this[held] = Buffer.alloc(0);
    return text;
  }
});
host.guard(Decoder.prototype, 'string_decoder.StringDecoder', 'StringDecoder');

module.exports = { StringDecoder: /** @type {Callable<StringDecoder, [encoding?: string]>} */ (Decoder) };
