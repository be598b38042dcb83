const { AbortError, checkType, coded, invalidType } = require('internal/errors');
const { listen } = require('internal/awaited-events');
const { discard, finished, hasReadingSide, isDrained, isReadable, isStream } = require('stream/finished');
const { later, streamError } = require('stream/lifecycle');

/** @param {any} value */
const isIterable = (value) => Boolean(value?.[Symbol.asyncIterator] || value?.[Symbol.iterator]);

/** @param {any} error */
const isPrematureClose = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** One call of pipeline. Each link between two stages counts as parts that must all end. */
class Pipeline {
  /** @type {any} */
  error;
  /** @type {unknown} */
  value;
  openParts = 0;
  /** @type {((error: unknown) => void)[]} */
  destroyers = [];
  /** What to undo after a success. @type {Function[]} */
  cleanups = [];
  /** @type {any} */
  controller;

  /** @param {Function} callback */
  constructor(callback) {
    this.callback = callback;
  }

  /** @param {unknown} error */
  note(error, isLast = false) {
    if (error && (!this.error || isPrematureClose(this.error) || this.error.name === 'AbortError')) this.error = error;
    if (!this.error && !isLast) return;
    while (this.destroyers.length > 0) this.destroyers.shift()?.(this.error);
    this.controller?.abort();
    if (!isLast) return;
    if (!this.error) for (const cleanup of this.cleanups) cleanup();
    later('pipeline', this.callback, this.error, this.value);
  }

  /** Returns the function that ends a new part. */
  newPart() {
    this.openParts++;
    return (/** @type {unknown} */ error) => this.note(error, --this.openParts === 0);
  }

  /** @param {any} stream @param {{readable: boolean, writable: boolean}} sides @param {boolean} isOurs */
  watch(stream, sides, isOurs) {
    const cleanups = [];
    if (isOurs) {
      let isOver = false;
      stream.on('close', () => (isOver = true));
      cleanups.push(finished(stream, sides, (/** @type {unknown} */ error) => (isOver = !error)));
      this.destroyers.push((error) => isOver || discard(stream, error || streamError('ERR_STREAM_DESTROYED', 'pipe')));
    }
    cleanups.push(listen(stream, 'error', (/** @type {any} */ error) => error?.name === 'AbortError' || isPrematureClose(error) || this.note(error)));
    // The caller may go on reading the last stream, and must then see its errors.
    if (!sides.readable && isReadable(stream)) this.cleanups.push(...cleanups);
  }

  /** @param {any} source @param {any} destination @param {boolean} ends @param {boolean} isLast */
  pipe(source, destination, ends, isLast) {
    const [sourceDone, destinationDone] = [this.newPart(), this.newPart()];
    let hasEnded = false;
    const end = () => {
      hasEnded = true;
      destination.end();
    };
    destination.on('close', () => hasEnded || this.note(streamError('ERR_STREAM_PREMATURE_CLOSE')));
    source.pipe(destination, { end: false });
    if (!ends) destinationDone(undefined);
    else if (source._readableState.endEmitted) later('end', end);
    else source.once('end', end);
    finished(source, { readable: true, writable: false }, (/** @type {unknown} */ error) => {
      if (isPrematureClose(error) && isDrained(source._readableState)) source.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    const stop = finished(destination, { readable: false, writable: true }, destinationDone);
    if (isLast && isReadable(destination)) this.cleanups.push(stop);
  }

  /** @param {any} chunks @param {any} destination @param {boolean} ends */
  async pump(chunks, destination, ends) {
    const done = this.newPart();
    /** @type {unknown} */
    let failure;
    let wake = () => {};
    /** @param {unknown} [error] */
    const onProgress = (error) => {
      failure ||= error;
      wake();
    };
    const progress = () => new Promise((resolve, reject) => {
      wake = () => (failure ? reject(failure) : resolve(undefined));
      if (failure) wake();
    });
    const stops = [listen(destination, 'drain', onProgress), finished(destination, { readable: false }, onProgress)];
    try {
      if (destination.writableNeedDrain) await progress();
      for await (const chunk of chunks) if (!destination.write(chunk)) await progress();
      if (ends) {
        destination.end();
        await progress();
      }
      done(undefined);
    } catch (error) {
      done(error);
    } finally {
      for (const stop of stops) stop();
    }
  }

  /** Calls a stage that is a function. @param {Function} stage @param {...unknown} input */
  call(stage, ...input) {
    this.controller ??= new (Reflect.get(globalThis, 'AbortController'))();
    return stage(...input, { signal: this.controller.signal });
  }

  /** Gives a last stage that is a function somewhere to go. @param {any} result @param {boolean} ends */
  collect(result, ends) {
    const sink = new (require('stream/duplex').PassThrough)({ objectMode: true });
    if (typeof result?.then === 'function') {
      const done = this.newPart();
      result.then((/** @type {unknown} */ value) => {
        this.value = value;
        if (value != null) sink.write(value);
        if (ends) sink.end();
        done(undefined);
      }, (/** @type {unknown} */ error) => {
        sink.destroy(error);
        done(error);
      });
    } else if (result?.[Symbol.asyncIterator]) {
      this.pump(result, sink, ends);
    } else {
      throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', 'Expected AsyncIterable or Promise to be returned from the "destination" function.');
    }
    this.destroyers.push((error) => error && sink.destroy(error));
    sink.on('error', () => {});
    return sink;
  }
}

/** @param {any[]} given @param {Function} callback @param {{signal?: any, end?: boolean}} [options] */
function run(given, callback, { signal, end = true } = {}) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  let hasCalled = false;
  const whole = new Pipeline((/** @type {unknown[]} */ ...result) => hasCalled || ((hasCalled = true), callback(...result)));
  const abort = () => whole.note(new AbortError(signal));
  if (signal?.aborted) host.microtask('abort', abort);
  else if (signal) whole.destroyers.push(listen(signal, 'abort', abort));
  /** @type {any} */
  let current;
  stages.forEach((stage, index) => {
    const isLast = index === stages.length - 1;
    const ends = !isLast || end;
    if (isStream(stage)) {
      if (stages[index + 1]?.closed || stages[index + 1]?.destroyed) throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
      whole.watch(stage, { readable: !isLast, writable: index > 0 }, ends);
    }
    if (index === 0) {
      current = typeof stage === 'function' ? whole.call(stage) : stage;
      if (!isIterable(current)) throw invalidType('source', 'a stream or an iterable', current);
    } else if (typeof stage === 'function') {
      const result = whole.call(stage, current);
      current = isLast ? whole.collect(result, ends) : result;
    } else if (!isStream(stage)) {
      host.unmodelled('a stage of pipeline that is neither a stream nor a function');
    } else {
      if (hasReadingSide(current)) whole.pipe(current, stage, ends, isLast);
      else whole.pump(current, stage, ends);
      current = stage;
    }
  });
  if (signal?.aborted) later('pipeline', abort);
  return current;
}

/** @param {...any} parameters the stages and a callback */
function pipeline(...parameters) {
  const callback = parameters.pop();
  checkType(callback, 'function', 'streams[stream.length - 1]');
  return run(parameters, callback);
}

module.exports = { isIterable, pipeline, run };
