// toWeb and fromWeb: each kind of Node's streams as the other kind.
const { Buffer } = require('modules/buffer');
const { ByteLengthQueuingStrategy, ReadableStream, WritableStream } = require('modules/stream/web');
const { AbortError, invalidType } = require('internal/errors');
const { discard, finished, isReadable, isWritable } = require('stream/finished');
const { streamError } = require('stream/lifecycle');
const { Readable } = require('stream/readable');
const { Writable } = require('stream/writable');

/** @typedef {{enqueue(chunk: unknown): void, close(): void, error(reason: unknown): void, desiredSize: number}} Controller */

/** Calls back once, and swallows later errors. To a web stream, closing early is an abort. @param {Streams.Stream} stream @param {Streams.Done} callback */
function whenOver(stream, callback) {
  const stop = finished(stream, (error) => {
    stop();
    stream.on('error', () => {});
    callback(/** @type {Events.Failure | undefined} */ (error)?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError({ reason: error }) : error);
  });
}

/** @param {Streams.Readable} stream @param {{strategy?: object, type?: string}} [options] */
function readableToWeb(stream, options) {
  if (options?.type) host.stop('node.option', { api: 'Readable.toWeb', option: 'type' });
  const { objectMode, highWaterMark } = stream._readableState;
  let isCancelled = false;
  /** @param {Controller} controller */
  function start(controller) {
    if (!isReadable(stream)) return controller.close();
    whenOver(stream.pause(), (error) => (error ? controller.error(error) : void (isCancelled || controller.close())));
    return void stream.on('data', (/** @type {unknown} */ chunk) => {
      controller.enqueue(!objectMode && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) stream.pause();
    });
  }
  const cancel = (/** @type {unknown} */ reason) => ((isCancelled = true), discard(stream, reason));
  const strategy = options?.strategy ?? (objectMode ? { highWaterMark } : new ByteLengthQueuingStrategy({ highWaterMark }));
  return new ReadableStream(/** @type {object} */ ({ start, pull: () => void stream.resume(), cancel }), strategy);
}

/** @param {InstanceType<typeof ReadableStream>} source @param {Streams.Options} [options] */
function readableFromWeb(source, options) {
  if (!(source instanceof ReadableStream)) throw invalidType('readableStream', 'an instance of ReadableStream', source);
  const reader = source.getReader();
  let isClosed = false;
  const stream = new Readable({ ...options });
  stream._read = () => void reader.read().then(({ done, value }) => stream.push(done ? null : value), (error) => discard(stream, error));
  stream._destroy = (error, done) => (isClosed ? done(error) : void reader.cancel(error).then(() => done(error), () => done(error)));
  reader.closed.then(() => (isClosed = true), (error) => ((isClosed = true), discard(stream, error)));
  return stream;
}

/** @param {Streams.Writable} stream */
function writableToWeb(stream) {
  /** What the web stream's write or close is waiting for. @type {{resolve(value?: unknown): void, reject(error: unknown): void} | undefined} */
  let awaited;
  const progress = () => new Promise((resolve, reject) => (awaited = { resolve, reject }));
  let isClosing = false;
  /** @param {Controller} controller */
  function start(controller) {
    stream.on('drain', () => isClosing || awaited?.resolve());
    whenOver(stream, (error) => {
      if (isClosing && !error) return awaited?.resolve();
      if (error) awaited?.reject(error);
      return controller.error(error ?? new AbortError());
    });
  }
  if (!isWritable(stream)) host.stop('node.ended-to-web');
  return new WritableStream(/** @type {object} */ ({
    start,
    // Node's tamper-proof `finally` copies the promise on the way in and out, a microtask each.
    write: (/** @type {unknown} */ chunk) => (stream.writableNeedDrain || !stream.write(chunk) ? progress().then().finally(() => (awaited = undefined)).then() : undefined),
    abort: (/** @type {unknown} */ reason) => discard(stream, reason),
    close() {
      isClosing = true;
      const over = progress();
      stream.end();
      return over;
    },
  }), { highWaterMark: stream._writableState?.highWaterMark ?? 65536 });
}

/** @param {InstanceType<typeof WritableStream>} sink @param {Streams.Options} [options] */
function writableFromWeb(sink, options) {
  if (!(sink instanceof WritableStream)) throw invalidType('writableStream', 'an instance of WritableStream', sink);
  const writer = sink.getWriter();
  let isClosed = false;
  const stream = new Writable({ ...options });
  /** @param {() => Promise<unknown>} send @param {Streams.Done} done */
  const whenReady = (send, done) => void writer.ready.then(() => send().then(() => done(), done), done);
  stream._write = (chunk, _, done) => whenReady(() => writer.write(chunk), done);
  stream._writev = (batch, done) => whenReady(() => Promise.all(batch.map(({ chunk }) => writer.write(chunk))), done);
  stream._final = (done) => void (isClosed || writer.close().then(() => done(), done));
  stream._destroy = (error, done) => (isClosed ? done(error) : void (error ? writer.abort(error) : writer.close()).then(() => done(error), () => done(error)));
  writer.closed.then(
    () => ((isClosed = true), stream.writableEnded || discard(stream, streamError('ERR_STREAM_PREMATURE_CLOSE'))),
    (error) => ((isClosed = true), discard(stream, error)),
  );
  return stream;
}

/** @type {Record<'Readable' | 'Writable', Record<string, Function>>} */
module.exports = {
  Readable: { toWeb: readableToWeb, fromWeb: readableFromWeb },
  Writable: { toWeb: writableToWeb, fromWeb: writableFromWeb },
};
