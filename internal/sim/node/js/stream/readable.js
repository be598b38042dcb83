const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { onAsyncDispose } = require('internal/disposal');
const { Stream, addAbortSignal, commonState, construct, destroy, dispose, exposeState, fail, later, streamError } = require('stream/lifecycle');

/** @param {Streams.Readable} stream @param {Streams.Options} options @param {boolean} isDuplex */
function setUpReading(stream, options, isDuplex) {
  stream._readableState = {
    ...commonState(options, 'readable', isDuplex),
    buffer: [],
    pipes: [],
    fullPipes: new Set(),
    flowing: null,
    paused: null,
    reading: false,
    readingMore: false,
    resumeScheduled: false,
    needReadable: false,
    emittedReadable: false,
    readableListening: false,
    dataEmitted: false,
    endEmitted: false,
    decoder: null,
    encoding: null,
  };
  if (options.encoding) Readable.prototype.setEncoding.call(stream, options.encoding);
}

/** @param {Streams.Readable} stream */
function startReading(stream) {
  if (stream._readableState.needReadable) readAheadSoon(stream);
}

/** @param {Streams.Readable} stream @param {unknown} chunk */
function emitData(stream, chunk) {
  stream._readableState.dataEmitted = true;
  stream.emit('data', chunk);
}

/** @param {Streams.Readable} stream @param {Streams.Chunk} chunk @param {'push' | 'unshift'} end */
function accept(stream, chunk, end) {
  const state = stream._readableState;
  if (state.flowing && state.length === 0 && !state.sync && stream.listenerCount('data') > 0) {
    state.fullPipes.clear();
    emitData(stream, chunk);
  } else {
    state.length += state.objectMode ? 1 : chunk.length;
    state.buffer[end](chunk);
    if (state.needReadable) announceSoon(stream);
  }
  readAheadSoon(stream);
}

/** @param {Streams.Readable} stream */
function acceptEnd(stream) {
  const state = stream._readableState;
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.objectMode ? 1 : rest.length;
  }
  state.ended = true;
  if (state.sync) {
    announceSoon(stream);
  } else {
    state.needReadable = false;
    state.emittedReadable = true;
    announce(stream);
  }
  return false;
}

/** @param {Streams.ReadableState} state */
const wantsMore = (state) => !state.ended && (state.length < state.highWaterMark || state.length === 0);

/** @param {Streams.Readable} stream */
function announceSoon(stream) {
  const state = stream._readableState;
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  later('readable', announce, stream);
}

/** @param {Streams.Readable} stream */
function announce(stream) {
  const state = stream._readableState;
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  state.needReadable ||= !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream);
}

/** @param {Streams.Readable} stream */
function flow(stream) {
  while (stream._readableState.flowing && stream.read() !== null);
}

/** Fills the buffer up to its mark. @param {Streams.Readable} stream */
function readAheadSoon(stream) {
  const state = stream._readableState;
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  later('read', () => {
    for (let before = -1; before !== state.length && !state.ended && !state.reading;) {
      if (state.length >= state.highWaterMark && !(state.flowing && state.length === 0)) break;
      before = state.length;
      stream.read(0);
    }
    state.readingMore = false;
  });
}

/** How much a read of this size, or of NaN for any, gives now. @param {Streams.ReadableState} state @param {number} size */
function available(state, size) {
  if (size <= 0 || (state.length === 0 && state.ended)) return 0;
  if (state.objectMode) return 1;
  if (Number.isNaN(size)) return state.flowing && state.length > 0 ? state.buffer[0].length : state.length;
  if (size <= state.length) return size;
  return state.ended ? state.length : 0;
}

/** @param {Streams.ReadableState} state @param {number} size */
function take(state, size) {
  const { buffer } = state;
  if (state.length === 0) return null;
  if (state.objectMode || buffer[0].length === size) return /** @type {Streams.Chunk} */ (buffer.shift());
  const parts = [];
  for (let missing = size; missing > 0;) {
    const part = /** @type {Streams.Chunk} */ (buffer.shift());
    if (part.length > missing) buffer.unshift(part.slice(missing));
    parts.push(part.slice(0, missing));
    missing -= part.length;
  }
  return state.decoder ? parts.join('') : Buffer.concat(/** @type {Bytes[]} */ (parts));
}

/** @param {Streams.Readable} stream */
function endSoon(stream) {
  const state = stream._readableState;
  if (state.endEmitted) return;
  later('end', () => {
    if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
    state.endEmitted = true;
    stream.emit('end');
    const writing = stream._writableState;
    if (stream.writable && stream.allowHalfOpen === false) {
      later('end', () => stream.writable && /** @type {Streams.Duplex} */ (stream).end());
    } else if (state.autoDestroy && (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false)))) {
      stream.destroy();
    }
  });
}

/** @param {Streams.Readable} stream */
function noteListeners(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount('data') > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

const Readable = callable(class Readable extends /** @type {Callable<Streams.Readable>} */ (Stream) {
  /** @param {Streams.Readable} self @param {Streams.Options} [options] */
  static setUp(self, options) {
    setUpReading(self, options ?? {}, false);
    construct(self, options ?? {}, ['read'], () => startReading(self));
  }

  /** @param {number} _size */
  _read(_size) {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  }

  /** @param {unknown} error @param {Function} done */
  _destroy(error, done) {
    done(error);
  }

  /** @param {unknown} [error] @param {Streams.Done} [callback] */
  destroy(error, callback) {
    destroy(this, error, callback);
    return this;
  }

  /** @param {Streams.Chunk | null} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    const state = this._readableState;
    if (chunk === null) return acceptEnd(this);
    let isDecoded = Boolean(encoding);
    if (!state.objectMode && chunk !== undefined) {
      isDecoded = typeof chunk === 'string' && state.encoding === (encoding || state.defaultEncoding);
      try {
        if (!isDecoded && !Buffer.isBuffer(chunk)) chunk = bytesOf(chunk, encoding || state.defaultEncoding, 'chunk');
      } catch (error) {
        fail(this, error);
        return false;
      }
    }
    if (state.objectMode || chunk?.length > 0) {
      if (state.ended) fail(this, streamError('ERR_STREAM_PUSH_AFTER_EOF'));
      if (state.ended || state.destroyed || state.errored) return false;
      if (state.decoder && !isDecoded) chunk = state.decoder.write(chunk);
    }
    state.reading = false;
    if (state.objectMode || chunk?.length > 0) accept(this, chunk, 'push');
    else readAheadSoon(this);
    return wantsMore(state);
  }

  /** @param {Streams.Chunk | null} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    const state = this._readableState;
    if (chunk === null) return acceptEnd(this);
    if (!state.objectMode) {
      chunk = bytesOf(chunk ?? '', encoding, 'chunk');
      if (chunk.length === 0) return wantsMore(state);
      if (state.encoding) chunk = chunk.toString(state.encoding);
    }
    if (state.endEmitted) fail(this, streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
    else if (!state.destroyed && !state.errored) accept(this, chunk, 'unshift');
    return wantsMore(state);
  }

  /** @param {number} [requested] */
  read(requested) {
    const state = this._readableState;
    const wanted = requested === undefined ? NaN : Math.trunc(requested);
    if (wanted > state.highWaterMark) state.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
    if (wanted !== 0) state.emittedReadable = false;
    const isExhausted = state.ended && state.length === 0;
    if (wanted === 0 && state.needReadable && !isExhausted && (state.ended || state.length >= Math.max(state.highWaterMark, 1))) {
      announceSoon(this);
      return null;
    }
    let size = available(state, wanted);
    if (size === 0 && state.ended) {
      if (isExhausted) endSoon(this);
      return null;
    }
    const canAsk = state.constructed && !state.ended && !state.reading && !state.destroyed && !state.errored;
    if (canAsk && (state.needReadable || state.length === 0 || state.length - size < state.highWaterMark)) {
      state.reading = state.sync = true;
      state.needReadable ||= state.length === 0;
      try {
        this._read(state.highWaterMark);
      } catch (error) {
        fail(this, error);
      }
      state.sync = false;
      if (!state.reading) size = available(state, wanted);
    }
    const chunk = size > 0 ? take(state, size) : null;
    if (chunk === null) {
      state.needReadable ||= state.length <= state.highWaterMark;
      size = 0;
    } else {
      state.length -= size;
      state.fullPipes.clear();
    }
    if (state.length === 0 && !state.ended) state.needReadable = true;
    if (state.length === 0 && state.ended && wanted !== size) endSoon(this);
    if (chunk !== null && !state.errorEmitted && !state.closeEmitted) emitData(this, chunk);
    return chunk;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    const state = this._readableState;
    const decoder = (state.decoder = new (require('modules/string_decoder').StringDecoder)(encoding));
    state.encoding = decoder.encoding;
    const text = state.buffer.map((chunk) => decoder.write(chunk)).join('');
    state.buffer = text ? [text] : [];
    state.length = text.length;
    return this;
  }

  /** @param {Events.Name} name @param {Function} listener */
  on(name, listener) {
    super.on(name, listener);
    const state = this._readableState;
    if (name === 'data') {
      state.readableListening ||= this.listenerCount('readable') > 0;
      if (state.flowing !== false) this.resume();
    } else if (name === 'readable' && !state.endEmitted && !state.readableListening) {
      state.readableListening = state.needReadable = true;
      state.flowing = state.emittedReadable = false;
      if (state.length > 0) announceSoon(this);
      else if (!state.reading) later('read', () => this.read(0));
    }
    return this;
  }

  /** @param {Events.Name} name @param {Function} listener */
  removeListener(name, listener) {
    super.removeListener(name, listener);
    if (name === 'readable') later('resume', noteListeners, this);
    return this;
  }

  resume() {
    const state = this._readableState;
    if (state.destroyed) return this;
    state.paused = false;
    if (state.flowing) return this;
    state.flowing = !state.readableListening;
    if (state.resumeScheduled) return this;
    state.resumeScheduled = true;
    later('resume', () => {
      if (!state.reading) this.read(0);
      state.resumeScheduled = false;
      this.emit('resume');
      flow(this);
      if (state.flowing && !state.reading) this.read(0);
    });
    return this;
  }

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  }

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  }

  /** @param {Streams.Destination} destination @param {object} [options] */
  pipe(destination, options) {
    return require('stream/pipe').pipe(this, destination, options);
  }

  /** @param {Streams.Destination} [destination] */
  unpipe(destination) {
    require('stream/pipe').unpipe(this, destination);
    return this;
  }

  /** @param {object} [options] @returns {AsyncGenerator<unknown>} */
  iterator(options) {
    return require('stream/iteration').chunksOf(this, options);
  }

  [Symbol.asyncIterator]() {
    return this.iterator();
  }

  /** @param {Events.Emitter} source @returns {Streams.Readable} */
  wrap(source) {
    return require('stream/legacy').wrap(this, source);
  }

  /** @param {unknown} next @param {{signal?: Events.Signal}} [options] @returns {Streams.Stream} */
  compose(next, options) {
    const composed = require('stream/compose').compose(this, next);
    return options?.signal ? addAbortSignal(options.signal, composed) : composed;
  }
});

for (const name of ['drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray']) {
  /** @this {Streams.Readable} @param {...unknown} parameters */
  const value = function (...parameters) {
    return require('stream/operators')[name](this, ...parameters);
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}
onAsyncDispose(Readable.prototype, (stream) => dispose(stream, stream._readableState.endEmitted));

Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;
Object.assign(Readable, {
  from: (/** @type {Iterable<unknown>} */ source, /** @type {object} */ options) => require('stream/iteration').from(source, options),
});
for (const name of ['fromWeb', 'toWeb']) Reflect.set(Readable, name, (/** @type {unknown[]} */ ...parameters) => require('stream/web').Readable[name](...parameters));
Reflect.set(Readable, 'wrap', () => host.unmodelled('stream.Readable.wrap'));
exposeState(Readable.prototype, '_readableState', {
  readable: (state) => state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted,
  readableAborted: (state) => state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted,
  readableBuffer: (state) => state.buffer,
  readableDidRead: (state) => state.dataEmitted,
  readableEncoding: (state) => state.encoding,
  readableEnded: (state) => state.endEmitted,
  readableFlowing: (state) => state.flowing,
  readableHighWaterMark: (state) => state.highWaterMark,
  readableLength: (state) => state.length,
  readableObjectMode: (state) => state.objectMode,
});
host.guard(Readable.prototype, 'stream.Readable', 'readable');

module.exports = { Readable, setUpReading, startReading };
