const { AbortError, checkType, coded, invalidType } = require('internal/errors');
const { listen } = require('internal/awaited-events');
const { discard, finished, hasReadingSide, isDrained, isReadable, isStream, isWebStream } = require('stream/finished');
const { later, streamError } = require('stream/lifecycle');

/** @param {unknown} value @returns {value is AsyncIterable<unknown>} */
const isIterable = (value) => value != null && (Symbol.asyncIterator in Object(value) || Symbol.iterator in Object(value));

/** @param {unknown} error */
const isPrematureClose = (error) => /** @type {Events.Failure | undefined} */ (error)?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** @param {unknown} error */
const isAbort = (error) => /** @type {Error | undefined} */ (error)?.name === 'AbortError';

/** One call of pipeline. Each link between two stages counts as parts that must all end. */
class Pipeline {
  /** @type {unknown} */
  error;
  /** @type {unknown} */
  value;
  openParts = 0;
  /** @type {((error: unknown) => void)[]} */
  destroyers = [];
  /** What to undo after a success. @type {Function[]} */
  cleanups = [];
  /** @type {Events.Controller | undefined} */
  controller;

  /** @param {Function} callback */
  constructor(callback) {
    this.callback = callback;
  }

  /** @param {unknown} error */
  note(error, isLast = false) {
    if (error && (!this.error || isPrematureClose(this.error) || isAbort(this.error))) this.error = error;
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

  /** @param {Streams.Stream} stream @param {{readable: boolean, writable: boolean}} sides @param {boolean} isOurs */
  watch(stream, sides, isOurs) {
    const cleanups = [];
    if (isOurs) {
      let isOver = false;
      stream.on('close', () => (isOver = true));
      cleanups.push(finished(stream, sides, (/** @type {unknown} */ error) => (isOver = !error)));
      this.destroyers.push((error) => isOver || discard(stream, error || streamError('ERR_STREAM_DESTROYED', 'pipe')));
    }
    cleanups.push(listen(stream, 'error', (/** @type {unknown} */ error) => isAbort(error) || isPrematureClose(error) || this.note(error)));
    // The caller may go on reading the last stream, and must then see its errors.
    if (!sides.readable && isReadable(stream)) this.cleanups.push(...cleanups);
  }

  /** @param {Streams.Readable} source @param {Streams.Destination} destination @param {boolean} ends @param {boolean} isLast */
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
    else if (source._readableState?.endEmitted) later('end', end);
    else source.once('end', end);
    finished(source, { readable: true, writable: false }, (/** @type {unknown} */ error) => {
      if (isPrematureClose(error) && isDrained(source._readableState)) source.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    const stop = finished(destination, { readable: false, writable: true }, destinationDone);
    if (isLast && isReadable(destination)) this.cleanups.push(stop);
  }

  /** @param {AsyncIterable<unknown>} chunks @param {Streams.Destination} destination @param {boolean} ends */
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

  /** @param {AsyncIterable<unknown>} chunks @param {InstanceType<typeof import('streams/writable').WritableStream>} destination @param {boolean} ends */
  async pumpToWeb(chunks, destination, ends) {
    const [done, writer] = [this.newPart(), destination.getWriter()];
    try {
      for await (const chunk of chunks) {
        await writer.ready;
        writer.write(chunk).catch(() => {});
      }
      await writer.ready;
      if (ends) await writer.close();
      done(undefined);
    } catch (error) {
      await writer.abort(error).then(() => done(error), done);
    }
  }

  /** Calls a stage that is a function. @param {Function} stage @param {...unknown} input @returns {unknown} */
  call(stage, ...input) {
    this.controller ??= new (require('abort').AbortController)();
    return stage(...input, { signal: this.controller.signal });
  }

  /** Gives a last stage that is a function somewhere to go. @param {unknown} result @param {boolean} ends */
  collect(result, ends) {
    const sink = new (require('stream/duplex').PassThrough)({ objectMode: true });
    if (require('stream/iteration').isThenable(result)) {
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
    } else if (isIterable(result) && Symbol.asyncIterator in result) {
      this.pump(result, sink, ends);
    } else {
      throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', 'Expected AsyncIterable or Promise to be returned from the "destination" function.');
    }
    this.destroyers.push((error) => error && sink.destroy(error));
    sink.on('error', () => {});
    return sink;
  }
}

/** @param {unknown[]} given @param {Function} callback @param {{signal?: Events.Signal, end?: boolean}} [options] */
function run(given, callback, { signal, end = true } = {}) {
  /** @type {unknown[]} */
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  let hasCalled = false;
  const whole = new Pipeline((/** @type {unknown[]} */ ...result) => hasCalled || ((hasCalled = true), callback(...result)));
  const abort = () => whole.note(new AbortError(signal));
  if (signal?.aborted) host.microtask('abort', abort);
  else if (signal) whole.destroyers.push(listen(signal, 'abort', abort));
  /** @type {unknown} */
  let current;
  stages.forEach((stage, index) => {
    const isLast = index === stages.length - 1;
    const ends = !isLast || end;
    if (isStream(stage)) {
      const next = stages[index + 1];
      if (isStream(next) && (next.closed || next.destroyed)) throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
      whole.watch(stage, { readable: !isLast, writable: index > 0 }, ends);
    }
    if (index === 0) {
      current = typeof stage === 'function' ? whole.call(stage) : (isWebStream(stage) && Object(stage).readable) || stage;
      if (!isIterable(current) && !hasReadingSide(current)) throw invalidType('source', 'a stream or an iterable', current);
    } else if (typeof stage === 'function') {
      const result = whole.call(stage, current);
      current = isLast ? whole.collect(result, ends) : result;
    } else if (isWebStream(stage)) {
      const { writable = stage, readable = stage } = Object(stage);
      whole.pumpToWeb(/** @type {AsyncIterable<unknown>} */ (current), writable, ends);
      current = isLast ? stage : readable;
    } else if (!isStream(stage)) {
      host.stop('node.pipeline-stage');
    } else {
      const destination = /** @type {Streams.Destination} */ (stage);
      if (hasReadingSide(current)) whole.pipe(current, destination, ends, isLast);
      else whole.pump(/** @type {AsyncIterable<unknown>} */ (current), destination, ends);
      current = stage;
    }
  });
  if (signal?.aborted) later('pipeline', abort);
  return current;
}

/** @param {...unknown} parameters the stages and a callback */
function pipeline(...parameters) {
  const callback = /** @type {Function} */ (parameters.pop());
  checkType(callback, 'function', 'streams[stream.length - 1]');
  return run(parameters, callback);
}

module.exports = { isIterable, pipeline, run };
