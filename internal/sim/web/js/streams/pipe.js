// pipeTo. The standard says how a pipe ends, and leaves it to the host when it reads and writes.

const { timing } = require('streams/queue');
const { Writer } = require('streams/sink');
const { Reader } = require('streams/source');

/** @import { Sink } from 'streams/sink' */
/** @import { Source } from 'streams/source' */
/** @typedef {{preventClose?: unknown, preventAbort?: unknown, preventCancel?: unknown, signal?: import('abort').AbortSignal}} Options */

class Pipe {
  isShuttingDown = false;
  /** @type {Promise<unknown> | undefined} */
  lastWrite;
  /** @type {PromiseWithResolvers<unknown>} */
  result = Promise.withResolvers();
  #forgetSignal = () => {};

  /**
   * @param {Source} source
   * @param {Sink} sink
   * @param {Options} options
   */
  constructor(source, sink, options) {
    this.source = source;
    this.sink = sink;
    this.options = options;
    this.reader = new Reader(source);
    this.writer = new Writer(sink);
    source.isDisturbed = true;
    const { signal } = options;
    if (signal?.aborted) {
      this.#abort(signal.reason);
      return;
    }
    if (signal) this.#forgetSignal = require('abort').whenAborted(signal, () => this.#abort(signal.reason));
    timing.pump(this);
  }

  /** Ends the pipe if one of its streams has ended already, and says whether it is ending. */
  checkEnds() {
    const { source, sink } = this;
    if (source.state === 'errored') this.sourceFailed(source.error);
    if (sink.state === 'errored') this.sinkFailed(sink.error);
    if (source.state === 'closed') this.sourceClosed();
    if (sink.isClosing || sink.state === 'closed') this.sinkFailed(timing.errors.pipeToClosed());
    return this.isShuttingDown;
  }

  /** @param {unknown} error */
  sourceFailed(error) { this.#shutDown(this.options.preventAbort ? undefined : () => this.sink.abort(error), { error }); }

  /** @param {unknown} error */
  sinkFailed(error) { this.#shutDown(this.options.preventCancel ? undefined : () => this.source.cancel(error), { error }); }

  sourceClosed() {
    const { sink } = this;
    const close = () => (sink.isClosing || sink.state === 'closed' ? Promise.resolve() : sink.state === 'errored' ? Promise.reject(sink.error) : sink.close());
    this.#shutDown(this.options.preventClose ? undefined : close);
  }

  /** @param {unknown} error */
  #abort(error) {
    const { source, sink, options } = this;
    this.#shutDown(() => timing.all([
      ...(options.preventAbort ? [] : [sink.state === 'writable' ? sink.abort(error) : Promise.resolve()]),
      ...(options.preventCancel ? [] : [source.state === 'readable' ? source.cancel(error) : Promise.resolve()]),
    ]), { error });
  }

  /**
   * @param {(() => Promise<unknown>) | undefined} action
   * @param {{error: unknown}} [failure]
   */
  #shutDown(action, failure) {
    if (this.isShuttingDown) return;
    this.isShuttingDown = true;
    timing.windDown(this, action, () => this.#finish(failure), (error) => this.#finish({ error }));
  }

  /** @param {{error: unknown} | undefined} failure */
  #finish(failure) {
    this.writer.release();
    this.reader.release();
    this.#forgetSignal();
    if (failure) this.result.reject(failure.error);
    else this.result.resolve(undefined);
  }
}

module.exports = { Pipe };
