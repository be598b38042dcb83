// The state of a writable stream, and the Streams standard's algorithms on it.

const { ensureRejected, newSignal, timing } = require('streams/queue');

/** @import { SizedQueue } from 'streams/queue' */
/** @typedef {PromiseWithResolvers<unknown>} Request */
/** @typedef {Record<'write' | 'close' | 'abort', (value?: unknown) => Promise<unknown>>} Steps */

const closeMark = Symbol('close');

class Sink {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  error;
  /** @type {Writer | undefined} */
  writer;
  /** @type {import('abort').AbortController | undefined} */
  #aborter;
  /** @type {Request[]} */
  #writes = [];
  /** @type {Request | undefined} */
  #closing;
  /** @type {'write' | 'close' | undefined} */
  #inFlight;
  /** @type {Request & {reason: unknown, wasErroring: boolean} | undefined} */
  #aborting;
  #isStarted = false;

  /**
   * @param {SizedQueue} queue
   * @param {Steps} steps
   */
  constructor(queue, steps) {
    this.queue = queue;
    this.steps = steps;
    this.hasBackpressure = queue.room <= 0;
  }

  get isClosing() { return this.#closing !== undefined; }
  get isOpen() { return this.state === 'writable' && !this.isClosing; }
  get desiredSize() { return { writable: this.queue.room, closed: 0, erroring: null, errored: null }[this.state]; }
  get aborter() { return (this.#aborter ??= new (require('abort').AbortController)()); }

  /** @param {unknown} [result] What the program's start has returned. */
  start(result) {
    timing.adopt(result).then(() => {
      this.#isStarted = true;
      this.#advance();
    }, (error) => {
      this.#isStarted = true;
      this.#dealWithRejection(error);
    });
    return this;
  }

  /**
   * @param {unknown} chunk
   * @returns {Promise<unknown>}
   */
  write(chunk) {
    let size = 1;
    try {
      size = this.queue.sizeOf(chunk);
    } catch (error) {
      this.fail(error);
    }
    if (this.state !== 'errored' && (this.isClosing || this.state === 'closed')) return Promise.reject(timing.errors.writeAfterClose(this.isClosing));
    if (this.state !== 'writable') return Promise.reject(this.error);
    const request = Promise.withResolvers();
    this.#writes.push(request);
    try {
      this.queue.push(chunk, size);
      this.#updateBackpressure();
      this.#advance();
    } catch (error) {
      this.fail(error);
    }
    return request.promise;
  }

  /** @returns {Promise<unknown>} */
  close() {
    if (this.isClosing || this.state === 'closed' || this.state === 'errored') return Promise.reject(timing.errors.closeAfterClose(this.isClosing ? 'closing' : this.state));
    const request = (this.#closing = Promise.withResolvers());
    if (this.hasBackpressure && this.state === 'writable') this.writer?.ready.resolve(undefined);
    this.queue.push(closeMark, 0);
    this.#advance();
    return request.promise;
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<unknown>}
   */
  abort(reason) {
    const isOver = () => this.state === 'closed' || this.state === 'errored';
    if (!isOver()) this.aborter.abort(reason);
    if (isOver()) return Promise.resolve();
    if (this.#aborting) return this.#aborting.promise;
    const request = (this.#aborting = { ...Promise.withResolvers(), reason, wasErroring: this.state === 'erroring' });
    this.fail(reason);
    return request.promise;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    [this.state, this.error] = ['erroring', error];
    if (this.writer) this.writer.ready = ensureRejected(this.writer.ready, error);
    if (!this.#inFlight && this.#isStarted) this.#finishErroring();
  }

  /** @param {unknown} error */
  #dealWithRejection(error) {
    if (this.state === 'writable') this.fail(error);
    else this.#finishErroring();
  }

  #finishErroring() {
    const aborting = this.#aborting;
    [this.state, this.#aborting] = ['errored', undefined];
    this.queue.clear();
    for (const request of this.#writes.splice(0)) request.reject(this.error);
    const rejectClose = () => {
      this.#closing?.reject(this.error);
      this.#closing = undefined;
      this.writer?.closed.reject(this.error);
    };
    if (!aborting || aborting.wasErroring) {
      aborting?.reject(this.error);
      return rejectClose();
    }
    this.steps.abort(aborting.reason).then(() => {
      aborting.resolve(undefined);
      rejectClose();
    }, (error) => {
      aborting.reject(error);
      rejectClose();
    });
  }

  #updateBackpressure() {
    const hasBackpressure = this.queue.room <= 0;
    if (!this.isOpen || hasBackpressure === this.hasBackpressure) return;
    this.hasBackpressure = hasBackpressure;
    if (this.writer && hasBackpressure) this.writer.ready = newSignal();
    else this.writer?.ready.resolve(undefined);
  }

  #advance() {
    if (!this.#isStarted || this.#inFlight) return;
    if (this.state === 'erroring') return this.#finishErroring();
    if (this.queue.items.length === 0) return;
    const { chunk } = this.queue.items[0];
    if (chunk === closeMark) return this.#processClose();
    const [request] = this.#writes.splice(0, 1);
    this.#inFlight = 'write';
    this.steps.write(chunk).then(() => {
      this.#inFlight = undefined;
      request.resolve(undefined);
      this.queue.shift();
      this.#updateBackpressure();
      this.#advance();
    }, (error) => {
      this.#inFlight = undefined;
      request.reject(error);
      this.#dealWithRejection(error);
    });
  }

  #processClose() {
    this.#inFlight = 'close';
    this.queue.shift();
    const finish = () => {
      const requests = [this.#closing, this.#aborting];
      this.#inFlight = this.#closing = this.#aborting = undefined;
      return requests;
    };
    this.steps.close().then(() => {
      for (const request of finish()) request?.resolve(undefined);
      [this.state, this.error] = ['closed', undefined];
      this.writer?.closed.resolve(undefined);
    }, (error) => {
      for (const request of finish()) request?.reject(error);
      this.#dealWithRejection(error);
    });
  }
}

class Writer {
  ready = newSignal();
  closed = newSignal();

  /** @param {Sink} sink */
  constructor(sink) {
    this.sink = sink;
    sink.writer = this;
    if (sink.state === 'erroring' || sink.state === 'errored') this.ready.reject(sink.error);
    else if (!sink.isOpen || !sink.hasBackpressure) this.ready.resolve(undefined);
    if (sink.state === 'closed') this.closed.resolve(undefined);
    if (sink.state === 'errored') this.closed.reject(sink.error);
  }

  get isReleased() { return this.sink.writer !== this; }

  release() {
    const error = timing.errors.writerReleased();
    this.ready = ensureRejected(this.ready, error);
    this.closed = ensureRejected(this.closed, error);
    this.sink.writer = undefined;
  }
}

module.exports = { Sink, Writer };
