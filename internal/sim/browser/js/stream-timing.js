// Where Chromium's streams spend their microtasks, and the words of their errors.

/**
 * @param {string} owner
 * @param {string} method
 * @param {string} complaint
 */
const failure = (owner, method, complaint) => new TypeError(`Failed to execute '${method}' on '${owner}': ${complaint}`);

const secondReader = 'ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader';

/** @type {Record<string, string | undefined>} */
const lockedComplaints = { cancel: 'Cannot cancel a locked stream', pipeTo: 'Cannot pipe a locked stream', pipeThrough: 'Cannot pipe a locked stream' };

/** @type {import('host-parts').StreamTiming} */
const timing = {
  adopt: (result) => Promise.resolve(result),
  transformStart: (result) => Promise.resolve(result),
  resultOf: (value, done) => ({ done, value }),
  all: (promises) => Promise.all(promises),
  teeRemembersPulls: true,
  callsTransformerCancel: false,
  closeTee: (close) => close(),

  pump(pipe) {
    const { reader, writer, sink } = pipe;
    const sinkFailed = (/** @type {unknown} */ error) => pipe.sinkFailed(error);
    let isReading = false;

    function moveOne() {
      if (pipe.isShuttingDown || sink.desiredSize === null) return;
      if (sink.desiredSize <= 0) return void writer.ready.promise.then(moveOne, sinkFailed);
      isReading = true;
      reader.read({
        chunk: (chunk) => host.microtask('pipeTo', () => {
          isReading = false;
          if (pipe.isShuttingDown) return;
          (pipe.lastWrite = sink.write(chunk)).catch(sinkFailed);
          moveOne();
        }),
        close: () => pipe.sourceClosed(),
        error: () => (isReading = false),
      });
    }

    if (pipe.checkEnds()) return;
    reader.closed.promise.then(() => isReading || pipe.sourceClosed(), (error) => pipe.sourceFailed(error));
    writer.closed.promise.catch(sinkFailed);
    moveOne();
  },

  windDown(pipe, action, finish, fail) {
    const written = pipe.sink.isOpen ? (pipe.lastWrite?.then(() => {}, () => {}) ?? Promise.resolve()) : undefined;
    if (action) (written ? written.then(action) : action()).then(finish, fail);
    else if (written) written.then(finish);
    else finish();
  },

  // This is Web IDL's asynchronous iterator: each call waits for the one before it.
  iterate(reader, preventsCancel) {
    /** @type {Promise<unknown> | undefined} */
    let current;
    let isFinished = false;

    function read() {
      if (isFinished) return Promise.resolve({ value: undefined, done: true });
      /** @type {Promise<{value: unknown} | undefined>} */
      const next = new Promise((resolve, reject) => reader.read({
        chunk: (value) => resolve({ value }),
        close() {
          reader.release();
          resolve(undefined);
        },
        error(error) {
          reader.release();
          reject(error);
        },
      }));
      return next.then((found) => {
        [current, isFinished] = [undefined, !found];
        return { value: found?.value, done: !found };
      }, (error) => {
        [current, isFinished] = [undefined, true];
        throw error;
      });
    }

    /** @param {unknown} value */
    function stop(value) {
      if (isFinished) return Promise.resolve();
      isFinished = true;
      const cancelled = preventsCancel ? Promise.resolve() : reader.source.cancel(value);
      reader.release();
      return new Promise((resolve) => resolve(cancelled));
    }

    return {
      next: () => (current = current ? current.then(read, read) : read()),
      return: (value) => (current = current ? current.then(() => stop(value), () => stop(value)) : stop(value)).then(() => ({ value, done: true })),
    };
  },

  errors: {
    invalidLimit: () => new RangeError("Failed to construct 'ReadableStream': A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number"),
    invalidSize: () => new RangeError('The return value of a queuing strategy\'s size function must be a finite, non-NaN, non-negative number'),
    readableLocked: (method) => failure('ReadableStream', method, lockedComplaints[method] ?? secondReader),
    writableLocked(method) {
      if (method.startsWith('pipe')) return failure('ReadableStream', method, method === 'pipeTo' ? 'Cannot pipe to a locked stream' : "parameter 1's 'writable' is locked");
      return failure('WritableStream', method, method === 'getWriter' ? 'Cannot create writer when WritableStream is locked' : `Cannot ${method} a locked stream`);
    },
    controllerClosed(method, state) {
      const [action, closing] = method === 'close' ? ['close', 'has already been requested to be closed'] : ['enqueue a chunk into', 'is closed or has been requested to be closed'];
      return failure('ReadableStreamDefaultController', method, `Cannot ${action} ${state === 'errored' ? 'an errored readable stream' : `a readable stream that ${closing}`}`);
    },
    readerReleased: () => new TypeError("This readable stream reader has been released and cannot be used to monitor the stream's state"),
    readerReleasing: () => new TypeError('Releasing Default reader'),
    readerDetached: (method) => failure('ReadableStreamDefaultReader', method,
      `This readable stream reader has been released and cannot be used to ${method === 'read' ? 'read from' : 'cancel'} its previous owner stream`),
    writerReleased: () => new TypeError("This writable stream writer has been released and cannot be used to monitor the stream's state"),
    writerDetached: (method) => failure('WritableStreamDefaultWriter', method,
      `This writable stream writer has been released and cannot be ${{ write: 'written to', close: 'closed', abort: 'aborted' }[method] ?? 'used to get the desiredSize'}`),
    writeAfterClose: (isClosing) => new TypeError(`Cannot write to a ${isClosing ? 'closing' : 'CLOSED'} writable stream`),
    closeAfterClose: (state) => (state === 'closing'
      ? failure('WritableStreamDefaultWriter', 'close', 'Cannot close a writable stream that has already been requested to be closed')
      : new TypeError(`Cannot close a ${state.toUpperCase()} writable stream`)),
    pipeToClosed: () => new TypeError('Destination stream closed'),
    transformClosed: () => failure('TransformStreamDefaultController', 'enqueue', 'Cannot enqueue a chunk into a readable stream that is closed or has been requested to be closed'),
    terminated: () => new TypeError('The transform stream has been terminated'),
  },
};

module.exports = timing;
