const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { onAsyncDispose } = require('internal/disposal');
const { Stream, commonState, construct, destroy, dispose, exposeState, fail, later, recordError, streamError } = require('stream/lifecycle');

const ignore = () => {};
/** @type {(keyof Streams.Options)[]} */
const writingMethods = ['write', 'writev', 'final'];

/** @param {Streams.Writable} stream @param {Streams.Options} options @param {boolean} isDuplex */
function setUpWriting(stream, options, isDuplex) {
  stream._writableState = {
    ...commonState(options, 'writable', isDuplex),
    decodeStrings: options.decodeStrings !== false,
    buffered: [],
    corked: 0,
    writing: false,
    isFlushing: false,
    needDrain: false,
    current: { size: 0, callback: ignore },
    pendingcb: 0,
    owedTick: null,
    ending: false,
    finalCalled: false,
    prefinished: false,
    finished: false,
    endCallbacks: [],
  };
}

/** @param {Streams.Writable} stream */
function startWriting(stream) {
  if (!stream._writableState.writing) flush(stream);
  finishIfDue(stream);
}

/** Hands a write, or a batch for _writev, to the stream's own method. @param {Streams.Writable} stream @param {number} size @param {Streams.Done} callback @param {(done: Streams.Done) => void} send */
function perform(stream, size, callback, send) {
  const state = stream._writableState;
  state.writing = state.sync = true;
  state.current = { size, callback };
  state.onwrite ??= (error) => completeWrite(stream, error);
  send(state.onwrite);
  state.sync = false;
}

/** @param {Streams.Writable} stream @param {unknown} error */
function completeWrite(stream, error) {
  const state = stream._writableState;
  if (!state.writing) return fail(stream, streamError('ERR_MULTIPLE_CALLBACK'));
  const { sync, current: { size, callback } } = state;
  state.writing = false;
  state.length -= size;
  if (error) {
    recordError(stream, error);
    const report = () => {
      state.pendingcb--;
      callback(error);
      failBuffered(state);
      fail(stream, error);
    };
    return sync ? later('error', report) : report();
  }
  flush(stream);
  if (!sync) return afterWrites(stream, callback, 1);
  // Writes that complete at once share a tick, and need none if nothing would come of it.
  if (state.owedTick?.callback === callback) return void state.owedTick.count++;
  if (callback === ignore && !state.destroyed && !(state.needDrain && state.length === 0)) {
    state.pendingcb--;
    return finishIfDue(stream, true);
  }
  const owed = (state.owedTick = { callback, count: 1 });
  return later('write', () => {
    state.owedTick = null;
    afterWrites(stream, callback, owed.count);
  });
}

/** @param {Streams.Writable} stream @param {Streams.Done} callback @param {number} count */
function afterWrites(stream, callback, count) {
  const state = stream._writableState;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (let left = count; left > 0; left--) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) failBuffered(state);
  finishIfDue(stream, true);
}

/** @param {Streams.WritableState} state @param {Streams.Write} write */
const sizeOf = (state, write) => (state.objectMode ? 1 : write.chunk.length);

/** @param {Streams.WritableState} state */
function failBuffered(state) {
  if (state.writing) return;
  for (const write of state.buffered.splice(0)) {
    state.length -= sizeOf(state, write);
    write.callback(state.errored ?? streamError('ERR_STREAM_DESTROYED', 'write'));
  }
  for (const callback of state.endCallbacks.splice(0)) callback(state.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'));
}

/** @param {Streams.Writable} stream */
function flush(stream) {
  const state = stream._writableState;
  if (state.buffered.length === 0 || state.corked > 0 || state.isFlushing || state.destroyed || !state.constructed) return;
  state.isFlushing = true;
  if (state.buffered.length > 1 && stream._writev) {
    const batch = state.buffered.splice(0);
    state.pendingcb -= batch.length - 1;
    /** @type {Streams.Done} */
    const callAll = (error) => batch.forEach((write) => write.callback(error));
    perform(stream, state.length, batch.every((write) => write.callback === ignore) ? ignore : callAll, (done) => stream._writev?.(batch, done));
  } else {
    do {
      const write = /** @type {Streams.Write} */ (state.buffered.shift());
      perform(stream, sizeOf(state, write), write.callback, (done) => {
        if (state.destroyed) done(streamError('ERR_STREAM_DESTROYED', 'write'));
        else stream._write(write.chunk, write.encoding, done);
      });
    } while (state.buffered.length > 0 && !state.writing);
  }
  state.isFlushing = false;
}

/** Returns whether there is room for more, or the error that refused the chunk. @param {Streams.Writable} stream @param {unknown} given @param {unknown} givenEncoding @param {Streams.Done} callback */
function write(stream, given, givenEncoding, callback) {
  const state = stream._writableState;
  if (given === null) throw streamError('ERR_STREAM_NULL_VALUES');
  let [chunk, encoding] = /** @type {[Streams.Chunk, string]} */ ([given, givenEncoding]);
  if (!state.objectMode) {
    encoding ||= state.defaultEncoding;
    if (typeof chunk !== 'string' || state.decodeStrings) {
      if (!Buffer.isBuffer(chunk)) chunk = bytesOf(chunk, encoding, 'chunk');
      encoding = 'buffer';
    }
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? streamError('ERR_STREAM_WRITE_AFTER_END') : streamError('ERR_STREAM_DESTROYED', 'write');
    later('error', callback, error);
    fail(stream, error, true);
    return error;
  }
  const next = { chunk, encoding, callback };
  state.pendingcb++;
  state.length += sizeOf(state, next);
  if (state.writing || state.corked > 0 || state.errored || !state.constructed) state.buffered.push(next);
  else perform(stream, sizeOf(state, next), callback, (done) => stream._write(chunk, encoding, done));
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  state.needDrain ||= !hasRoom;
  return hasRoom && !state.errored && !state.destroyed;
}

/** @param {Streams.WritableState} state */
const isDueToFinish = (state) =>
  state.ending && state.constructed && state.length === 0 && state.buffered.length === 0 &&
  !(state.writing || state.finished || state.destroyed || state.errored || state.errorEmitted || state.closeEmitted);

/** @param {Streams.Writable} stream */
function finishIfDue(stream, isSync = false) {
  const state = stream._writableState;
  if (!isDueToFinish(state)) return;
  if (!state.prefinished && !state.finalCalled) {
    state.finalCalled = true;
    if (typeof stream._final === 'function') {
      callFinal(stream);
    } else {
      state.prefinished = true;
      stream.emit('prefinish');
    }
  }
  if (state.pendingcb > 0) return;
  if (isSync) {
    state.pendingcb++;
    later('finish', () => (isDueToFinish(state) ? finish(stream) : state.pendingcb--));
  } else if (isDueToFinish(state)) {
    state.pendingcb++;
    finish(stream);
  }
}

/** @param {Streams.Writable} stream */
function callFinal(stream) {
  const state = stream._writableState;
  /** @type {Streams.Done} */
  const done = (error) => {
    if (state.prefinished) return fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    state.pendingcb--;
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      return fail(stream, error, state.sync);
    }
    if (!isDueToFinish(state)) return undefined;
    state.prefinished = true;
    stream.emit('prefinish');
    state.pendingcb++;
    return later('finish', finish, stream);
  };
  state.sync = true;
  state.pendingcb++;
  try {
    stream._final?.(done);
  } catch (error) {
    done(error);
  }
  state.sync = false;
}

/** @param {Streams.Writable} stream */
function finish(stream) {
  const { _writableState: state, _readableState: reading } = stream;
  state.pendingcb--;
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit('finish');
  if (state.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false)))) stream.destroy();
}

const Writable = callable(class Writable extends /** @type {Callable<Streams.Writable>} */ (Stream) {
  /** @param {Streams.Writable} self @param {Streams.Options} [options] */
  static setUp(self, options) {
    setUpWriting(self, options ?? {}, false);
    construct(self, options ?? {}, writingMethods, () => startWriting(self));
  }

  /** @param {Streams.Chunk} chunk @param {string} encoding @param {Streams.Done} done */
  _write(chunk, encoding, done) {
    if (!this._writev) throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    this._writev([{ chunk, encoding }], done);
  }

  /** @param {unknown} error @param {Streams.Done} done */
  _destroy(error, done) {
    done(error);
  }

  /** @param {unknown} chunk @param {string | Streams.Done} [encoding] @param {Streams.Done} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return write(this, chunk, null, encoding) === true;
    return write(this, chunk, encoding, typeof callback === 'function' ? callback : ignore) === true;
  }

  /** @param {...unknown} parameters a chunk, its encoding and a callback, each optional */
  end(...parameters) {
    const state = this._writableState;
    const callback = /** @type {Streams.Done | undefined} */ (parameters.find((parameter) => typeof parameter === 'function'));
    const [chunk, encoding] = parameters.map((parameter) => (parameter === callback ? undefined : parameter));
    const written = chunk == null || write(this, chunk, encoding, ignore);
    let error = written instanceof Error ? written : undefined;
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    if (!error && !state.ending && !state.errored) {
      state.ending = true;
      finishIfDue(this, true);
      state.ended = true;
    } else if (state.finished || state.destroyed) {
      error ??= streamError(state.finished ? 'ERR_STREAM_ALREADY_FINISHED' : 'ERR_STREAM_DESTROYED', 'end');
    }
    if (callback && (error || state.errored || state.finished)) later('end', callback, error ?? state.errored);
    else if (callback) state.endCallbacks.push(callback);
    return this;
  }

  cork() {
    this._writableState.corked++;
  }

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    if (!state.writing) flush(this);
  }

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = require('internal/encodings').encodingOf(encoding);
    return this;
  }

  /** @param {unknown} [error] @param {Streams.Done} [callback] */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.buffered.length + state.endCallbacks.length > 0) later('error', failBuffered, state);
    destroy(this, error, callback);
    return this;
  }

  pipe() {
    fail(this, streamError('ERR_STREAM_CANNOT_PIPE'));
  }
});

/** @type {Record<string, (state: Streams.WritableState) => unknown>} */
const writingGetters = {
  writable: (state) => state.writable !== false && !state.destroyed && !state.errored && !state.ending,
  writableAborted: (state) => state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished,
  writableBuffer: (state) => state.buffered.slice(),
  writableCorked: (state) => state.corked,
  writableEnded: (state) => state.ending,
  writableFinished: (state) => state.finished,
  writableHighWaterMark: (state) => state.highWaterMark,
  writableLength: (state) => state.length,
  writableNeedDrain: (state) => state.needDrain && !state.destroyed && !state.ending,
  writableObjectMode: (state) => state.objectMode,
};
onAsyncDispose(Writable.prototype, (stream) => dispose(stream, stream._writableState.finished));
exposeState(Writable.prototype, '_writableState', writingGetters);
for (const name of ['fromWeb', 'toWeb']) Reflect.set(Writable, name, (/** @type {unknown[]} */ ...parameters) => require('stream/web').Writable[name](...parameters));

// A Duplex inherits from Readable, and is a Writable all the same.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {Streams.Stream} value */
  value(value) {
    return Object.prototype.isPrototypeOf.call(this.prototype, value) || (this === Writable && Boolean(value?._writableState));
  },
});

module.exports = { Writable, setUpWriting, startWriting, writingGetters, writingMethods };
