// The work inside zlib's streams. Go's libraries do it.
const native = require('native/zlib');
const { Buffer } = require('modules/buffer');

/** @typedef {'wait' | 'flush' | 'finish'} Then */
/** @typedef {(bytes: Bytes, then: Then) => {output: Bytes, error?: Error, hasSurplus?: boolean}} Codec */

/** Up to this size zlib and Go's library both keep their output back until it is flushed. */
const heldInput = 16384;

/** @param {native.Format} format @param {number} level @param {() => void} onLargeInput @returns {Codec} */
function compressor(format, level, onLargeInput) {
  const compress = native.newCompressor(format, level);
  let [held, isFinished] = [0, false];
  return (bytes, then) => {
    if (isFinished) return { output: Buffer.alloc(0) };
    if ((held += bytes.length) > heldInput) onLargeInput();
    if (then !== 'wait') held = 0;
    isFinished = then === 'finish';
    return { output: Buffer.from(compress(bytes, then)) };
  };
}

/** @param {string} message */
const dataError = (message) => Object.assign(new Error(message), { errno: -3, code: 'Z_DATA_ERROR' });

/** @param {native.Format | 'detect'} wanted @returns {Codec} */
function decompressor(wanted) {
  let [input, delivered] = [Buffer.alloc(0), 0];
  return (bytes, then) => {
    input = Buffer.concat([input, bytes]);
    const format = wanted === 'detect' ? (input[0] === 0x1f ? 'gzip' : 'deflate') : wanted;
    const { output: whole, state, used } = native.decompress(format, input);
    const output = Buffer.from(whole, delivered);
    delivered = whole.byteLength;
    if (state === 'complete') return { output, hasSurplus: bytes.length > 0 && used < input.length };
    if (state === 'short') return { output, error: then === 'finish' ? Object.assign(new Error('unexpected end of file'), { errno: -5, code: 'Z_BUF_ERROR' }) : undefined };
    if (state === 'corrupt') host.assume('node.corrupt-data');
    return { output, error: dataError({ 'bad header': 'incorrect header check', 'bad checksum': 'incorrect data check', corrupt: 'invalid block type' }[state]) };
  };
}

module.exports = { compressor, decompressor };
