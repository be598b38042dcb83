const { Buffer } = require('modules/buffer');

/**
 * Gives a Buffer for an argument that may be text or any view of memory, which it then shares.
 * @param {unknown} data @param {string} [encoding] @returns {Bytes}
 */
module.exports = function bytesOf(data, encoding, name = 'data') {
  if (typeof data === 'string') return Buffer.from(data, encoding === 'buffer' ? '' : encoding);
  if (data instanceof Uint8Array || ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw require('internal/errors').invalidType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
};
