// Where Node's web streams spend their microtasks, and the words of their errors.

/** @import { Pipe } from 'streams/pipe' */

/** @param {string} complaint */
const invalidState = (complaint) => Object.assign(new TypeError(`Invalid state: ${complaint}`), { code: 'ERR_INVALID_STATE' });

/** @param {string} message */
const invalidValue = (message) => Object.assign(new RangeError(message), { code: 'ERR_INVALID_ARG_VALUE' });

/** @param {unknown} result */
const adopt = (result) => new Promise((resolve) => resolve(result));

/**
 * @param {Pipe} pipe
 * @param {unknown} chunk
 */
function write(pipe, chunk) {
  (pipe.lastWrite = pipe.sink.write(chunk)).catch(() => {});
}

/**
 * Moves all that is queued while there is room, or else waits for one chunk. Says whether the pipe is done.
 * @param {Pipe} pipe
 * @returns {Promise<boolean>}
 */
async function moveSome(pipe) {
  const { source, sink } = pipe;
  if (!pipe.isShuttingDown && sink.hasBackpressure) await pipe.writer.ready.promise;
  if (pipe.isShuttingDown) return true;
  if (source.queue.items.length === 0) {
    return new Promise((resolve, error) => pipe.reader.read({
      chunk: (chunk) => host.microtask('pipeTo', () => {
        write(pipe, chunk);
        resolve(false);
      }),
      close: () => resolve(true),
      error,
    }));
  }
  do write(pipe, source.take());
  while (source.queue.items.length > 0 && !pipe.isShuttingDown && !sink.hasBackpressure && sink.isOpen);
  source.pullIfNeeded();
  return source.state === 'closed';
}

/** @param {Pipe} pipe */
async function moveAll(pipe) {
  for (let isDone = false; !isDone;) isDone = await moveSome(pipe);
}

/** @param {Pipe} pipe */
async function awaitWrites(pipe) {
  const awaited = pipe.lastWrite;
  await awaited;
  if (pipe.lastWrite !== awaited) await awaitWrites(pipe);
}

/** @type {import('host-parts').StreamTiming} */
const timing = {
  adopt,
  transformStart: (result) => result,
  resultOf: (value, done) => ({ value, done }),
  all: (promises) => new Promise((resolve, reject) => Promise.all(promises.map((each) => new Promise((one, other) => each.then(one, other)))).then(resolve, reject)),
  teeRemembersPulls: false,
  callsTransformerCancel: true,
  closeTee: (close) => require('native/loop').tick('tee', close),

  pump(pipe) {
    moveAll(pipe).catch(() => {});
    pipe.reader.closed.promise.then(() => pipe.sourceClosed(), (error) => pipe.sourceFailed(error));
    pipe.writer.closed.promise.catch((error) => pipe.sinkFailed(error));
    pipe.checkEnds();
  },

  windDown(pipe, action, finish, fail) {
    const act = action ? () => void action().then(finish, fail) : finish;
    if (pipe.sink.isOpen) awaitWrites(pipe).then(act, fail);
    else act();
  },

  // Each call waits for the one before it, and the first for one microtask.
  iterate(reader, preventsCancel) {
    /** @type {Promise<unknown> | undefined} */
    let current;
    let isStarted = false;

    const read = () => new Promise((resolve, reject) => {
      if (reader.isReleased) return resolve({ done: true, value: undefined });
      const end = () => {
        current = undefined;
        reader.release();
      };
      reader.read({
        chunk(value) {
          current = undefined;
          resolve({ value, done: false });
        },
        close() {
          end();
          resolve({ done: true, value: undefined });
        },
        error(error) {
          end();
          reject(error);
        },
      });
    });

    /** @param {unknown} value */
    async function stop(value) {
      const cancelled = reader.isReleased || preventsCancel ? undefined : reader.source.cancel(value);
      if (!reader.isReleased) reader.release();
      if (cancelled) await cancelled;
      return { done: true, value };
    }

    return {
      next() {
        if (!isStarted) [current, isStarted] = [Promise.resolve(), true];
        return (current = current ? current.then(read, read) : read());
      },
      return(value) {
        isStarted = true;
        return (current = current ? current.then(() => stop(value), () => stop(value)) : stop(value));
      },
    };
  },

  stepsFrom(iterable, source) {
    const open = Reflect.get(iterable, Symbol.asyncIterator) ?? Reflect.get(iterable, Symbol.iterator);
    if (typeof open !== 'function') throw Object.assign(new TypeError(`${iterable} must be iterable`), { code: 'ERR_ARG_NOT_ITERABLE' });
    /** @type {AsyncIterator<unknown>} */
    const iterator = Reflect.apply(open, iterable, []);
    return {
      async pull() {
        const { done, value } = await iterator.next();
        if (done) source().requestClose();
        else source().enqueue(await value);
      },
      async cancel(reason) {
        if (iterator.return) await iterator.return(reason);
      },
    };
  },

  errors: {
    invalidLimit: () => invalidValue("The property 'strategy.highWaterMark' is invalid."),
    invalidSize: () => invalidValue("The argument 'size' is invalid."),
    readableLocked: (method) => invalidState(method.startsWith('pipe') ? 'The ReadableStream is locked' : 'ReadableStream is locked'),
    writableLocked: (method) => invalidState(method.startsWith('pipe') ? 'The WritableStream is locked' : 'WritableStream is locked'),
    controllerClosed: () => invalidState('Controller is already closed'),
    readerReleased: () => invalidState('Reader released'),
    readerReleasing: () => invalidState('Releasing reader'),
    readerDetached: () => invalidState('The reader is not attached to a stream'),
    writerReleased: () => invalidState('Writer has been released'),
    writerDetached: () => invalidState('Writer is not bound to a WritableStream'),
    writeAfterClose: () => invalidState('WritableStream is closed'),
    closeAfterClose: (state) => invalidState(state === 'closing' ? 'Failure to close WritableStream' : 'WritableStream is closed'),
    pipeToClosed: () => invalidState('Destination WritableStream is closed'),
    transformClosed: () => invalidState('Unable to enqueue'),
    terminated: () => invalidState('TransformStream has been terminated'),
  },
};

module.exports = timing;
