// Duplexes made of other things: Duplex.from, compose and duplexPair.
const { AbortError, coded, invalidType, show } = require('internal/errors');
const { Duplex } = require('stream/duplex');
const { discard, finished, hasReadingSide, hasWritingSide, isReadable, isStream, isWebStream, isWritable } = require('stream/finished');
const { from, isThenable } = require('stream/iteration');
const { later } = require('stream/lifecycle');
const { isIterable, run } = require('stream/pipeline');

/** Holds a callback until an event makes it due. */
class Slot {
  /** @type {Streams.Done | undefined} */
  callback;

  /** Reports whether there was one. @param {unknown} [error] */
  release(error) {
    const { callback } = this;
    this.callback = undefined;
    callback?.(error);
    return callback !== undefined;
  }
}

/** A Duplex that passes its writes to one stream and reads from another. */
class Facade {
  drained = new Slot();
  finished = new Slot();
  readable = new Slot();

  /** @param {unknown} input @param {unknown} output */
  constructor(input, output) {
    this.input = isStream(input) && isWritable(input) ? /** @type {Streams.Writable} */ (input) : undefined;
    this.output = hasReadingSide(output) && isReadable(output) ? output : undefined;
    this.stream = new Duplex({
      writable: Boolean(this.input), writableObjectMode: this.input?._writableState?.objectMode,
      readable: Boolean(this.output), readableObjectMode: this.output?._readableState.objectMode,
    });
  }

  /** @param {(error: unknown) => void} onDestroy */
  connect(onDestroy) {
    const { stream, input, output } = this;
    if (input) {
      stream._write = (chunk, encoding, done) => (input.write(chunk, encoding) ? done() : void (this.drained.callback = done));
      stream._final = (done) => void (input.end(), (this.finished.callback = done));
      input.on('drain', () => this.drained.release());
    }
    if (output) {
      output.on('readable', () => this.readable.release()).on('end', () => stream.push(null));
      stream._read = () => {
        for (let chunk = output.read(); chunk !== null; chunk = output.read()) if (!stream.push(chunk)) return;
        this.readable.callback = () => stream._read(0);
      };
    }
    stream._destroy = (error, done) => {
      this.drained.callback = this.finished.callback = this.readable.callback = undefined;
      this.closed = done;
      onDestroy(error);
    };
    return stream;
  }

  /** Ends a destruction that is under way, or else passes an error on. @param {unknown} error */
  settle(error) {
    const { closed } = this;
    this.closed = undefined;
    if (closed) closed(error);
    else if (error) this.stream.destroy(error);
  }
}

/** @param {unknown} writable @param {unknown} readable */
function fromPair(writable, readable) {
  const facade = new Facade(writable, readable);
  const { input, output } = facade;
  let hasSettled = false;
  for (const [side, other] of [[input, output], [output, input]]) {
    if (!side) continue;
    finished(side, (error) => {
      if (error && other) discard(other, error);
      hasSettled = true;
      facade.settle(error);
    });
  }
  input?.on('finish', () => facade.finished.release());
  return facade.connect((error) => {
    if (hasSettled) return facade.settle(error);
    for (const side of [input, output]) if (side) discard(side, error || new AbortError());
    return undefined;
  });
}

/** Calls a function with the chunks that will be written, as an async iterable. @param {Function} body */
function fromFunction(body) {
  /** @typedef {{chunk?: unknown, isEnd?: boolean, done: Function}} Offer */
  /** @type {(offer: Offer) => void} */
  let offer = () => {};
  const nextOffer = () => /** @type {Promise<Offer>} */ (new Promise((resolve) => (offer = resolve)));
  const controller = new (require('abort').AbortController)();
  /** @param {Promise<Offer>} offered */
  async function* written(offered) {
    for (;;) {
      const { chunk, isEnd, done } = await offered;
      later('write', done);
      if (isEnd) return;
      if (controller.signal.aborted) throw new AbortError(controller.signal);
      offered = nextOffer();
      yield chunk;
    }
  }
  /** @type {unknown} */
  const result = body(written(nextOffer()), { signal: controller.signal });
  const options = {
    objectMode: true,
    write: (/** @type {unknown} */ chunk, /** @type {string} */ _, /** @type {Function} */ done) => offer({ chunk, done }),
    final: (/** @type {Function} */ done) => offer({ isEnd: true, done }),
    destroy: (/** @type {unknown} */ error, /** @type {Function} */ done) => (controller.abort(error), offer({ isEnd: true, done() {} }), done(error)),
  };
  if (hasReadingSide(result) && hasWritingSide(result)) return result;
  if (isIterable(result)) return from(result, options, Duplex);
  if (!isThenable(result)) throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `Expected Iterable, AsyncIterable or AsyncFunction to be returned from the "body" function but got ${show(result)}.`);
  const outcome = result.then((value) => {
    if (value != null) throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `Expected nully to be returned from the "body" function but got ${show(value)}.`);
  }, (error) => discard(sink, error));
  const final = (/** @type {Function} */ done) => options.final(() => outcome.then(() => later('finish', done), (error) => later('finish', done, error)));
  /** @type {Streams.Duplex} */
  const sink = new Duplex({ ...options, readable: false, final });
  return sink;
}

/** @param {unknown} body @returns {Streams.Stream} */
function duplexFrom(body) {
  if (hasReadingSide(body) && hasWritingSide(body)) return body;
  if (isStream(body)) return fromPair(body, body);
  if (isWebStream(body) || isWebStream(Reflect.get(Object(body), 'readable'))) host.stop('node.web-stream-argument', { api: 'Duplex.from' });
  if (typeof body === 'function') return fromFunction(body);
  if (isIterable(body)) return from(body, { writable: false }, Duplex);
  if (isThenable(body)) {
    const stream = new Duplex({ objectMode: true, writable: false, read() {} });
    body.then((value) => (value != null && stream.push(value), stream.push(null)), (error) => discard(stream, error));
    return stream;
  }
  const { readable, writable } = /** @type {{readable?: unknown, writable?: unknown}} */ (body ?? {});
  if (typeof readable !== 'object' && typeof writable !== 'object') throw invalidType('body', 'a stream, an iterable, a function or a promise', body);
  const [input, output] = [writable, readable].map((side) => side && (isStream(side) ? side : duplexFrom(side)));
  return fromPair(input, output);
}

/** @param {...unknown} stages */
function compose(...stages) {
  if (stages.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  if (stages.length === 1) return duplexFrom(stages[0]);
  for (const end of [0, stages.length - 1]) if (typeof stages[end] === 'function') stages[end] = duplexFrom(stages[end]);
  let hasSettled = false;
  const tail = /** @type {Streams.Stream} */ (run(stages, (/** @type {unknown} */ error) => {
    hasSettled = true;
    facade.settle(error);
    if (!facade.input && !facade.output) facade.stream.destroy();
  }));
  const facade = new Facade(stages[0], tail);
  if (facade.input) finished(tail, () => void facade.finished.release());
  return facade.connect((error) => {
    discard(tail, error || (hasSettled ? error : new AbortError()));
    if (hasSettled) facade.settle(error);
  });
}

/** @param {Streams.Options} [options] */
function duplexPair(options) {
  const sides = [new Duplex(options), new Duplex(options)];
  const unread = [new Slot(), new Slot()];
  sides.forEach((side, index) => {
    const other = sides[1 - index];
    side._read = () => void unread[index].release();
    side._write = (chunk, _, done) => (chunk.length === 0 ? later('write', done) : void (other.push(chunk), (unread[1 - index].callback = done)));
    side._final = (done) => void other.on('end', done).push(null);
    side._destroy = (error, done) => {
      if (!other.destroyed) later('close', () => other.destroyed || (error ? other.destroy() : other.push(null)));
      done(error);
    };
  });
  return sides;
}

module.exports = { compose, duplexFrom, duplexPair };
