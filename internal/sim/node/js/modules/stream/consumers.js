const { StringDecoder } = require('modules/string_decoder');

/** @param {AsyncIterable<unknown>} stream */
async function text(stream) {
  const decoder = new StringDecoder();
  let whole = '';
  for await (const chunk of stream) whole += decoder.write(chunk);
  return whole + decoder.end();
}

/** @param {AsyncIterable<unknown>} stream */
const json = async (stream) => JSON.parse(await text(stream));

module.exports = host.guard({ json, text }, 'stream/consumers', 'stream/consumers');
