// The state of a readable stream, and the Streams standard's algorithms on it.

const { ensureRejected, newSignal, timing } = require('streams/queue');

/** @import { SizedQueue } from 'streams/queue' */
/** @typedef {{chunk(chunk: unknown): void, close(): void, error(error: unknown): void}} ReadRequest */
/** @typedef {{pull?: () => Promise<unknown>, cancel?: (reason: unknown) => Promise<unknown>}} Steps */

class Source {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error;
  /** @type {Reader | undefined} */
  reader;
  isDisturbed = false;
  isCloseRequested = false;
  #isStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  /**
   * @param {SizedQueue} queue
   * @param {Steps} steps
   */
  constructor(queue, steps) {
    this.queue = queue;
    this.steps = steps;
  }

  get isOpen() { return this.state === 'readable' && !this.isCloseRequested; }
  get desiredSize() { return { readable: this.queue.room, closed: 0, errored: null }[this.state]; }
  get wantsMore() { return this.isOpen && this.#isStarted && (Boolean(this.reader?.requests.length) || this.queue.room > 0); }

  /** @param {unknown} [result] What the program's start has returned. */
  start(result) {
    timing.adopt(result).then(() => {
      this.#isStarted = true;
      this.pullIfNeeded();
    }, (error) => this.fail(error));
    return this;
  }

  pullIfNeeded() {
    if (!this.wantsMore) return;
    if (this.#isPulling) {
      this.#pullsAgain = true;
      return;
    }
    this.#isPulling = true;
    (this.steps.pull?.() ?? Promise.resolve()).then(() => {
      const pullsAgain = this.#pullsAgain;
      this.#isPulling = this.#pullsAgain = false;
      if (pullsAgain) this.pullIfNeeded();
    }, (error) => this.fail(error));
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    const request = this.reader?.requests.shift();
    try {
      if (request) request.chunk(chunk);
      else this.queue.push(chunk, this.queue.sizeOf(chunk));
    } catch (error) {
      this.fail(error);
      throw error;
    }
    this.pullIfNeeded();
  }

  requestClose() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    if (this.queue.items.length === 0) this.#close();
  }

  /** Takes the oldest chunk, and closes the stream if that was the last. */
  take() {
    const chunk = this.queue.shift();
    if (this.isCloseRequested && this.queue.items.length === 0) this.#close();
    return chunk;
  }

  #close() {
    this.state = 'closed';
    this.reader?.closed.resolve(undefined);
    for (const request of this.reader?.requests.splice(0) ?? []) request.close();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return;
    this.queue.clear();
    [this.state, this.error] = ['errored', error];
    this.reader?.closed.reject(error);
    for (const request of this.reader?.requests.splice(0) ?? []) request.error(error);
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<unknown>}
   */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state !== 'readable') return this.state === 'closed' ? Promise.resolve() : Promise.reject(this.error);
    this.#close();
    this.queue.clear();
    return (this.steps.cancel?.(reason) ?? Promise.resolve()).then(() => {});
  }
}

class Reader {
  /** @type {ReadRequest[]} */
  requests = [];
  closed = newSignal();

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    source.reader = this;
    if (source.state === 'closed') this.closed.resolve(undefined);
    if (source.state === 'errored') this.closed.reject(source.error);
  }

  get isReleased() { return this.source.reader !== this; }

  /** @param {ReadRequest} request */
  read(request) {
    const { source } = this;
    source.isDisturbed = true;
    if (source.state === 'closed') return request.close();
    if (source.state === 'errored') return request.error(source.error);
    if (source.queue.items.length === 0) {
      this.requests.push(request);
      return source.pullIfNeeded();
    }
    const chunk = source.take();
    source.pullIfNeeded();
    request.chunk(chunk);
  }

  /** @returns {Promise<{value: unknown, done: boolean}>} */
  next() {
    return new Promise((resolve, error) => this.read({ chunk: (value) => resolve(timing.resultOf(value, false)), close: () => resolve(timing.resultOf(undefined, true)), error }));
  }

  release() {
    this.closed = ensureRejected(this.closed, timing.errors.readerReleased());
    this.source.reader = undefined;
    for (const request of this.requests.splice(0)) request.error(timing.errors.readerReleasing());
  }
}

module.exports = { Source, Reader };
