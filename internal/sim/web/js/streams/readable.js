// ReadableStream, as a program sees it.

const { expose, errors, internal, printAs, refuseConstruction } = require('interface');
const { SizedQueue, callbackOf, timing } = require('streams/queue');
const { Reader, Source } = require('streams/source');

/** @import { Options } from 'streams/pipe' */
/** @import { Strategy } from 'streams/queue' */

/** @type {WeakMap<object, Source>} */
const sources = new WeakMap();

/** @param {unknown} stream */
function sourceOf(stream) {
  const source = sources.get(/** @type {object} */ (stream));
  if (!source) throw errors().wrongType(['ReadableStreamDefaultReader'], 1, 'stream', 'ReadableStream');
  return source;
}

/**
 * @param {Source} source
 * @returns {ReadableStream}
 */
function streamOf(source) {
  const stream = Object.create(ReadableStream.prototype);
  sources.set(stream, source);
  return stream;
}

/**
 * @param {ReadableStream} stream
 * @param {string} method
 */
function unlocked(stream, method) {
  if (sourceOf(stream).reader) throw timing.errors.readableLocked(method);
  return sourceOf(stream);
}

/**
 * @template Result
 * @param {() => Promise<Result>} steps
 */
function rejecting(steps) {
  try {
    return steps();
  } catch (error) {
    return Promise.reject(error);
  }
}

class ReadableStreamDefaultController {
  #source;

  /**
   * @param {symbol} key
   * @param {Source} source
   */
  constructor(key, source) {
    refuseConstruction(key, new.target.name);
    this.#source = source;
  }

  get desiredSize() { return this.#source.desiredSize; }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.#source.isOpen) throw timing.errors.controllerClosed('enqueue', this.#source.state);
    this.#source.enqueue(chunk);
  }

  close() {
    if (!this.#source.isOpen) throw timing.errors.controllerClosed('close', this.#source.state);
    this.#source.requestClose();
  }

  /** @param {unknown} error */
  error(error) { this.#source.fail(error); }
}

/** No reader can bring its own buffer, so none is ever asked to be filled. */
class ReadableByteStreamController extends ReadableStreamDefaultController {
  get byobRequest() { return null; }
}

class ReadableStreamDefaultReader {
  #reader;

  /** @param {ReadableStream} stream */
  constructor(stream) { this.#reader = new Reader(unlocked(stream, 'getReader')); }

  get closed() { return this.#reader.closed.promise; }

  read() { return this.#reader.isReleased ? Promise.reject(timing.errors.readerDetached('read')) : this.#reader.next(); }

  /** @param {unknown} [reason] */
  cancel(reason) { return this.#reader.isReleased ? Promise.reject(timing.errors.readerDetached('cancel')) : this.#reader.source.cancel(reason); }

  releaseLock() { if (!this.#reader.isReleased) this.#reader.release(); }
}

/**
 * @param {ReadableStream} stream
 * @param {unknown} destination
 * @param {string} method
 * @param {Options} [options]
 */
function pipe(stream, destination, method, { preventAbort, preventCancel, preventClose, signal } = {}) {
  const [source, sink] = [unlocked(stream, method), require('streams/writable').sinkOf(destination)];
  if (sink.writer) throw timing.errors.writableLocked(method);
  return new (require('streams/pipe').Pipe)(source, sink, { preventAbort, preventCancel, preventClose, signal }).result.promise;
}

class ReadableStream {
  /**
   * @param {{type?: string, autoAllocateChunkSize?: number, start?: (controller: object) => unknown}} [underlying]
   * @param {Strategy} [strategy]
   */
  constructor(underlying, strategy) {
    const isBytes = underlying?.type === 'bytes';
    if (underlying?.autoAllocateChunkSize) host.unmodelled('autoAllocateChunkSize');
    const queue = isBytes ? new SizedQueue({ ...strategy, size: (/** @type {Uint8Array} */ chunk) => chunk.byteLength }, 0) : new SizedQueue(strategy, 1);
    const pull = callbackOf(underlying, 'pull');
    /** @type {Source} */
    const source = new Source(queue, { pull: () => pull(controller), cancel: callbackOf(underlying, 'cancel') });
    const controller = new (isBytes ? ReadableByteStreamController : ReadableStreamDefaultController)(internal, source);
    sources.set(this, source);
    source.start(underlying?.start?.(controller));
  }

  get locked() { return sourceOf(this).reader !== undefined; }

  /** @param {unknown} [reason] */
  cancel(reason) { return rejecting(() => unlocked(this, 'cancel').cancel(reason)); }

  /** @param {{mode?: string}} [options] */
  getReader(options) {
    if (options?.mode) host.unmodelled('ReadableStreamBYOBReader');
    return new ReadableStreamDefaultReader(this);
  }

  /**
   * @param {unknown} destination
   * @param {Options} [options]
   */
  pipeTo(destination, options) { return rejecting(() => pipe(this, destination, 'pipeTo', options)); }

  /**
   * @param {{readable: unknown, writable: unknown}} pair
   * @param {Options} [options]
   */
  pipeThrough({ readable, writable }, options) {
    pipe(this, writable, 'pipeThrough', options).catch(() => {});
    return readable;
  }

  tee() { return require('streams/tee').tee(unlocked(this, 'tee')).map(streamOf); }

  /** @param {{preventCancel?: unknown}} [options] */
  values(options) {
    const iterator = timing.iterate(new Reader(unlocked(this, 'values')), Boolean(options?.preventCancel));
    return { ...iterator, [Symbol.asyncIterator]() { return this; } };
  }

  /** @param {{preventCancel?: unknown}} [options] */
  [Symbol.asyncIterator](options) { return this.values(options); }
}

const { stepsFrom } = timing;
if (stepsFrom) {
  /** @param {object} iterable */
  function from(iterable) {
    /** @type {Source} */
    const source = new Source(new SizedQueue(undefined, 0), /** @type {NonNullable<typeof stepsFrom>} */ (stepsFrom)(iterable, () => source));
    return streamOf(source.start());
  }
  Object.defineProperty(ReadableStream, 'from', { value: from, writable: true, configurable: true });
}

printAs(ReadableStream, (stream) => ({ locked: stream.locked, state: sourceOf(stream).state, supportsBYOB: false }));
expose({ ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController, ReadableByteStreamController });
host.guard(ReadableStream, 'ReadableStream.constructor', 'ReadableStream');

module.exports = { ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController, ReadableByteStreamController, sourceOf, streamOf };
