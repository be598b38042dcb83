// The streams of bytes that the runtime itself fills, and reading one to its end.

const { SizedQueue } = require('streams/queue');
const { sourceOf, streamOf } = require('streams/readable');
const { Reader, Source } = require('streams/source');

/**
 * Makes a stream that starts to be fed when it is first read.
 * @param {(source: Source) => void} feed
 */
function fedStream(feed) {
  let isFed = false;
  /** @type {Source} */
  const source = new Source(new SizedQueue(undefined, 0), {
    pull() {
      if (!isFed) {
        isFed = true;
        feed(source);
      }
      return Promise.resolve();
    },
  });
  return streamOf(source.start());
}

/**
 * @param {object} stream
 * @param {(failure: unknown, chunks: Uint8Array[]) => void} callback
 */
function readAll(stream, callback) {
  const reader = new Reader(sourceOf(stream));
  /** @type {Uint8Array[]} */
  const chunks = [];
  const readNext = () => reader.next().then(({ value, done }) => {
    if (done) return callback(undefined, chunks);
    if (!(value instanceof Uint8Array)) return callback(new TypeError('Received non-Uint8Array chunk'), []);
    chunks.push(value);
    readNext();
  }, (error) => callback(error ?? new TypeError('Failed to fetch'), []));
  readNext();
}

module.exports = { fedStream, readAll };
