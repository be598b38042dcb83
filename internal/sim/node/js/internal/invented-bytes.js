// Compressed data is valid, but its bytes and its length are not those of Node's zlib. That is an
// assumption only once the program looks, which one that unpacks the data again never does.
const { isUserCalling } = require('native/loop');

/** @type {WeakSet<object>} */
const invented = new WeakSet();

const note = () => host.assume('node.compressed-bytes');

/** @param {Bytes} bytes */
function markInvented(bytes) {
  invented.add(bytes.buffer);
  const inherited = Object.getPrototypeOf(bytes);
  for (const name of ['length', 'byteLength', 'toString', 'toJSON', 'equals', 'subarray', 'slice', Symbol.iterator]) {
    Object.defineProperty(bytes, name, { configurable: true, get: () => (isUserCalling() && note(), Reflect.get(inherited, name, bytes)) });
  }
  const inspect = Symbol.for('nodejs.util.inspect.custom');
  return Object.defineProperty(bytes, inspect, { configurable: true, get: () => (note(), Reflect.get(inherited, inspect, bytes)) });
}

module.exports = { isInvented: (/** @type {Uint8Array} */ bytes) => invented.has(bytes.buffer), markInvented, noteInvented: note };
