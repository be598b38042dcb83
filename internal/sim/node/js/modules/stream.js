const { Duplex, PassThrough, Transform } = require('stream/duplex');
const { discard, finished, isReadable, isWritable } = require('stream/finished');
const { Stream, addAbortSignal, defaultMarks, hasFlag } = require('stream/lifecycle');
const { pipeline } = require('stream/pipeline');
const { Readable } = require('stream/readable');
const { Writable } = require('stream/writable');
const promises = require('modules/stream/promises');

// Loading it, unless console.log has done so.
host.spend(0, 4);

const promisified = Symbol.for('nodejs.util.promisify.custom');

module.exports = host.guard(Object.assign(Stream, {
  Stream, Readable, Writable, Duplex, Transform, PassThrough, addAbortSignal, isReadable, isWritable, promises,
  destroy: discard,
  compose: (/** @type {unknown[]} */ ...stages) => require('stream/compose').compose(...stages),
  duplexPair: (/** @type {Streams.Options} */ options) => require('stream/compose').duplexPair(options),
  isDisturbed: (/** @type {{readableDidRead?: boolean, readableAborted?: boolean}} */ stream) => Boolean(stream?.readableDidRead || stream?.readableAborted),
  finished: Object.assign(finished, { [promisified]: promises.finished }),
  pipeline: Object.assign(pipeline, { [promisified]: promises.pipeline }),
  isDestroyed: (/** @type {Streams.Stream} */ stream) => hasFlag(stream, 'destroyed'),
  isErrored: (/** @type {Streams.Stream} */ stream) => hasFlag(stream, 'errored'),
  getDefaultHighWaterMark: (/** @type {boolean} */ objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  /** @param {boolean} objectMode @param {number} mark */
  setDefaultHighWaterMark(objectMode, mark) {
    defaultMarks[objectMode ? 'objects' : 'bytes'] = mark;
  },
}), 'stream', 'stream');
