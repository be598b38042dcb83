const { fill } = require('native/web-random');
const { expose } = require('interface');

class Crypto {
  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const { DOMException } = require('dom-exception');
    if (!ArrayBuffer.isView(array) || /Float|DataView/.test(array.constructor.name)) {
      throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > 65536) throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    fill(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return array;
  }

  randomUUID() {
    const bytes = fill(new Uint8Array(16));
    // The version and the variant.
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

expose({ Crypto });

module.exports = { crypto: new Crypto() };
