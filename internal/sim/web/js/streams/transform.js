// TransformStream, and the two that encode and decode text.

const { expose, internal, refuseConstruction } = require('interface');
const { SizedQueue, callbackOf, timing } = require('streams/queue');
const readable = require('streams/readable');
const { Sink } = require('streams/sink');
const { Source } = require('streams/source');
const writable = require('streams/writable');

/** @import { Strategy } from 'streams/queue' */

/**
 * @typedef {object} Transformer
 * @property {(controller: TransformStreamDefaultController) => unknown} [start]
 * @property {(chunk: unknown, controller: TransformStreamDefaultController) => unknown} [transform]
 * @property {(controller: TransformStreamDefaultController) => unknown} [flush]
 */

/** The two sides of a transform stream, and the backpressure between them. */
class Link {
  hasBackpressure = true;
  #change = Promise.withResolvers();
  /** @type {Promise<unknown> | undefined} */
  #finishing;

  /**
   * @param {Transformer | undefined} transformer
   * @param {Strategy | undefined} writableStrategy
   * @param {Strategy | undefined} readableStrategy
   */
  constructor(transformer, writableStrategy, readableStrategy) {
    const controller = new TransformStreamDefaultController(internal, this);
    const transform = callbackOf(transformer?.transform ? transformer : { transform: (/** @type {unknown} */ chunk) => controller.enqueue(chunk) }, 'transform');
    const [flush, cancel] = [callbackOf(transformer, 'flush'), callbackOf(transformer, 'cancel')];
    const perform = (/** @type {unknown} */ chunk) => transform(chunk, controller).then(undefined, (error) => {
      this.fail(error);
      throw error;
    });
    const started = Promise.withResolvers();
    /** @type {Sink} */
    this.sink = new Sink(new SizedQueue(writableStrategy, 1), {
      write: (chunk) => (!this.hasBackpressure ? perform(chunk) : this.#change.promise.then(() => {
        if (this.sink.state === 'erroring') throw this.sink.error;
        return perform(chunk);
      })),
      close: () => this.#finish(() => flush(controller), this.source, () => this.source.requestClose(), (error) => this.source.fail(error)),
      abort: (reason) => (timing.callsTransformerCancel
        ? timing.adopt(this.#finish(() => cancel(reason), this.source, () => this.source.fail(reason), (error) => this.source.fail(error)))
        : Promise.resolve(this.fail(reason))),
    }).start(started.promise);
    /** @type {Source} */
    this.source = new Source(new SizedQueue(readableStrategy, 0), {
      pull: () => {
        this.setBackpressure(false);
        return this.#change.promise;
      },
      cancel: (reason) => (timing.callsTransformerCancel
        ? this.#finish(() => cancel(reason), this.sink, () => this.failWritable(reason), (error) => this.failWritable(error))
        : Promise.resolve(this.failWritable(reason))),
    }).start(started.promise);
    started.resolve(timing.transformStart(transformer?.start?.(controller)));
  }

  /** @param {boolean} hasBackpressure */
  setBackpressure(hasBackpressure) {
    if (hasBackpressure === this.hasBackpressure) return;
    this.#change.resolve(undefined);
    [this.#change, this.hasBackpressure] = [Promise.withResolvers(), hasBackpressure];
  }

  /** @param {unknown} error */
  fail(error) {
    this.source.fail(error);
    this.failWritable(error);
  }

  /** @param {unknown} error */
  failWritable(error) {
    this.sink.fail(error);
    this.setBackpressure(false);
  }

  /**
   * Ends the other side once the transformer has had its last word.
   * @param {() => Promise<unknown>} lastWord
   * @param {Source | Sink} other
   * @param {() => void} end
   * @param {(error: unknown) => void} fail
   */
  #finish(lastWord, other, end, fail) {
    return (this.#finishing ??= new Promise((resolve, reject) => {
      lastWord().then(() => {
        if (other.state === 'errored') return reject(other.error);
        end();
        resolve(undefined);
      }, (error) => {
        fail(error);
        reject(error);
      });
    }));
  }
}

class TransformStreamDefaultController {
  #link;

  /**
   * @param {symbol} key
   * @param {Link} link
   */
  constructor(key, link) {
    refuseConstruction(key, new.target.name);
    this.#link = link;
  }

  get desiredSize() { return this.#link.source.desiredSize; }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { source } = this.#link;
    if (!source.isOpen) throw timing.errors.transformClosed();
    try {
      source.enqueue(chunk);
    } catch (error) {
      this.#link.failWritable(error);
      throw source.error;
    }
    if (!source.wantsMore) this.#link.setBackpressure(true);
  }

  /** @param {unknown} error */
  error(error) { this.#link.fail(error); }

  terminate() {
    this.#link.source.requestClose();
    this.#link.failWritable(timing.errors.terminated());
  }
}

class TransformStream {
  #readable;
  #writable;

  /**
   * @param {Transformer} [transformer]
   * @param {Strategy} [writableStrategy]
   * @param {Strategy} [readableStrategy]
   */
  constructor(transformer, writableStrategy, readableStrategy) {
    const { source, sink } = new Link(transformer, writableStrategy, readableStrategy);
    this.#readable = readable.streamOf(source);
    this.#writable = writable.streamOf(sink);
  }

  get readable() { return this.#readable; }
  get writable() { return this.#writable; }
}

class TextEncoderStream extends TransformStream {
  constructor() {
    /** The first half of a character that the last chunk cut off. */
    let rest = '';
    const send = (/** @type {string} */ text, /** @type {TransformStreamDefaultController} */ controller) => text && controller.enqueue(require('encoding').bytesOf(text));
    super({
      transform(chunk, controller) {
        const text = `${rest}${chunk}`;
        rest = /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
        send(text.slice(0, text.length - rest.length), controller);
      },
      flush: (controller) => void send(rest, controller),
    });
  }

  get encoding() { return 'utf-8'; }
}

class TextDecoderStream extends TransformStream {
  #decoder;

  /** @param {ConstructorParameters<typeof import('encoding').TextDecoder>} parameters */
  constructor(...parameters) {
    const decoder = new (require('encoding').TextDecoder)(...parameters);
    const send = (/** @type {string} */ text, /** @type {TransformStreamDefaultController} */ controller) => void (text && controller.enqueue(text));
    super({ transform: (chunk, controller) => send(decoder.decode(chunk, { stream: true }), controller), flush: (controller) => send(decoder.decode(), controller) });
    this.#decoder = decoder;
  }

  get encoding() { return this.#decoder.encoding; }
}

module.exports = expose({ TransformStream, TransformStreamDefaultController, TextEncoderStream, TextDecoderStream });
