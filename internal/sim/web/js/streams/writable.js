// WritableStream, as a program sees it.

const { expose, errors, internal, printAs, refuseConstruction } = require('interface');
const { SizedQueue, callbackOf, timing } = require('streams/queue');
const { Sink, Writer } = require('streams/sink');

/** @type {WeakMap<object, Sink>} */
const sinks = new WeakMap();

/** @param {unknown} stream */
function sinkOf(stream) {
  const sink = sinks.get(/** @type {object} */ (stream));
  if (!sink) throw errors().wrongType(['ReadableStream', 'pipeTo'], 1, 'transform.writable', 'WritableStream');
  return sink;
}

/**
 * @param {Sink} sink
 * @returns {WritableStream}
 */
function streamOf(sink) {
  const stream = Object.create(WritableStream.prototype);
  sinks.set(stream, sink);
  return stream;
}

class WritableStreamDefaultController {
  #sink;

  /**
   * @param {symbol} key
   * @param {Sink} sink
   */
  constructor(key, sink) {
    refuseConstruction(key, new.target.name);
    this.#sink = sink;
  }

  get signal() { return this.#sink.aborter.signal; }

  /** @param {unknown} error */
  error(error) { this.#sink.fail(error); }
}

class WritableStreamDefaultWriter {
  #writer;

  /** @param {WritableStream} stream */
  constructor(stream) {
    if (sinkOf(stream).writer) throw timing.errors.writableLocked('getWriter');
    this.#writer = new Writer(sinkOf(stream));
  }

  get closed() { return this.#writer.closed.promise; }
  get ready() { return this.#writer.ready.promise; }

  get desiredSize() {
    if (this.#writer.isReleased) throw timing.errors.writerDetached('desiredSize');
    return this.#writer.sink.desiredSize;
  }

  /** @param {unknown} [chunk] */
  write(chunk) { return this.#call('write', chunk); }

  /** @param {unknown} [reason] */
  abort(reason) { return this.#call('abort', reason); }

  close() { return this.#call('close', undefined); }
  releaseLock() { if (!this.#writer.isReleased) this.#writer.release(); }

  /**
   * @param {'write' | 'abort' | 'close'} method
   * @param {unknown} value
   */
  #call(method, value) {
    return this.#writer.isReleased ? Promise.reject(timing.errors.writerDetached(method)) : this.#writer.sink[method](value);
  }
}

class WritableStream {
  /**
   * @param {{start?: (controller: object) => unknown}} [underlying]
   * @param {import('streams/queue').Strategy} [strategy]
   */
  constructor(underlying, strategy) {
    const [write, close, abort] = ['write', 'close', 'abort'].map((name) => callbackOf(underlying, name));
    /** @type {Sink} */
    const sink = new Sink(new SizedQueue(strategy, 1), { write: (chunk) => write(chunk, controller), close, abort });
    const controller = new WritableStreamDefaultController(internal, sink);
    sinks.set(this, sink);
    sink.start(underlying?.start?.(controller));
  }

  get locked() { return sinkOf(this).writer !== undefined; }

  /** @param {unknown} [reason] */
  abort(reason) { return this.locked ? Promise.reject(timing.errors.writableLocked('abort')) : sinkOf(this).abort(reason); }

  close() { return this.locked ? Promise.reject(timing.errors.writableLocked('close')) : sinkOf(this).close(); }
  getWriter() { return new WritableStreamDefaultWriter(this); }
}

printAs(WritableStream, (stream) => ({ locked: stream.locked, state: sinkOf(stream).state }));
expose({ WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController });

module.exports = { WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController, sinkOf, streamOf };
