const { Buffer } = require('modules/buffer');
const { StringDecoder } = require('modules/string_decoder');

/** @typedef {AsyncIterable<unknown>} Source */

/** @param {Source} stream */
async function text(stream) {
  const decoder = new StringDecoder();
  let whole = '';
  for await (const chunk of stream) whole += decoder.write(chunk);
  return whole + decoder.end();
}

/** @param {Source} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new (require('blob').Blob)(chunks);
}

/** @param {Source} stream */
const arrayBuffer = async (stream) => (await blob(stream)).arrayBuffer();

module.exports = {
  arrayBuffer,
  blob,
  buffer: async (/** @type {Source} */ stream) => Buffer.from(await arrayBuffer(stream)),
  bytes: async (/** @type {Source} */ stream) => new Uint8Array(await arrayBuffer(stream)),
  text,
  json: async (/** @type {Source} */ stream) => JSON.parse(await text(stream)),
};
