// What readable and writable streams share: construction, failure and destruction. The number of
// ticks between events is Node's, since programs show it.
const EventEmitter = require('modules/events');
const callable = require('internal/callable');
const { AbortError, coded } = require('internal/errors');
const loop = require('native/loop');

const Base = callable(class Stream extends EventEmitter {
  /** @param {Streams.Stream} self @param {object} [options] */
  static setUp(self, options) {
    EventEmitter.call(self, options);
  }

  /** @param {Streams.Destination} destination @param {{end?: boolean}} [options] @returns {Streams.Destination | void} */
  pipe(destination, options) {
    return require('stream/legacy').pipe(this, destination, options);
  }
});

/** @param {string} what @param {Function} callback @param {...unknown} values */
const later = (what, callback, ...values) => loop.tick(`stream ${what}`, callback, ...values);

/** @type {Record<string, string>} */
const messages = {
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_METHOD_NOT_IMPLEMENTED: 'The % method is not implemented',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call % after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call % after a stream was destroyed',
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};

/** @param {string} code */
const streamError = (code, subject = '') => coded(code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error, code, messages[code].replace('%', subject));

const defaultMarks = { bytes: 65536, objects: 16 };

/** The part of `_readableState` and `_writableState` that is the same. @param {Streams.Options} options @param {'readable' | 'writable'} side @param {boolean} isDuplex @returns {Streams.State} */
function commonState(options, side, isDuplex) {
  const objectMode = Boolean(options.objectMode || (isDuplex && options[`${side}ObjectMode`]));
  const mark = options.highWaterMark ?? (isDuplex ? options[`${side}HighWaterMark`] : undefined);
  return {
    objectMode,
    highWaterMark: mark ?? defaultMarks[objectMode ? 'objects' : 'bytes'],
    defaultEncoding: options.defaultEncoding ?? 'utf8',
    emitClose: options.emitClose !== false,
    autoDestroy: options.autoDestroy !== false,
    length: 0,
    sync: true,
    constructed: true,
    ended: false,
    destroyed: false,
    errored: null,
    errorEmitted: false,
    closed: false,
    closeEmitted: false,
  };
}

/** @param {Streams.Stream} stream */
const statesOf = (stream) => [stream._writableState, stream._readableState].filter((state) => state !== undefined);

/** @param {Streams.Stream} stream @param {Streams.Flag | 'errored'} flag */
const hasFlag = (stream, flag) => Boolean(stream._writableState?.[flag] || stream._readableState?.[flag]);

/** @param {Streams.Stream} stream @param {Streams.Flag} flag */
function setFlag(stream, flag, value = true) {
  for (const state of statesOf(stream)) state[flag] = value;
}

/** @param {Streams.Stream} stream @param {unknown} error */
function recordError(stream, error) {
  if (error) for (const state of statesOf(stream)) state.errored ||= error;
}

/** @param {Streams.Stream} stream @param {unknown} error */
function emitError(stream, error) {
  if (hasFlag(stream, 'errorEmitted')) return;
  setFlag(stream, 'errorEmitted');
  stream.emit('error', error);
}

/** What waits for a stream's _construct. @type {WeakMap<object, Streams.Done>} */
const postponedDestruction = new WeakMap();

/** @param {Streams.Managed} stream @param {unknown} [error] @param {Streams.Done} [callback] */
function destroy(stream, error, callback) {
  if (hasFlag(stream, 'destroyed')) return callback?.();
  recordError(stream, error);
  setFlag(stream, 'destroyed');
  let isClosed = false;
  /** @type {Streams.Done} */
  const close = (failure) => {
    if (isClosed) return;
    isClosed = true;
    recordError(stream, failure);
    setFlag(stream, 'closed');
    callback?.(failure);
    later('close', () => {
      if (failure) emitError(stream, failure);
      setFlag(stream, 'closeEmitted');
      if (hasFlag(stream, 'emitClose')) stream.emit('close');
    });
  };
  /** @type {Streams.Done} */
  const release = (constructionError) => {
    try {
      stream._destroy(error || constructionError || null, close);
    } catch (thrown) {
      close(thrown);
    }
  };
  return statesOf(stream)[0].constructed ? release() : void postponedDestruction.set(stream, release);
}

/** @param {Streams.Stream} stream @param {unknown} error */
function fail(stream, error, isSync = false) {
  if (hasFlag(stream, 'destroyed')) return;
  if (hasFlag(stream, 'autoDestroy')) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (isSync) later('error', emitError, stream, error);
    else emitError(stream, error);
  }
}

/** Is what `await using` waits for. @param {Streams.Stream} stream @param {boolean} isOver */
function dispose(stream, isOver) {
  const reason = isOver || stream.destroyed ? undefined : new AbortError();
  if (!stream.destroyed) stream.destroy(reason);
  return new Promise((resolve, reject) => require('stream/finished').finished(stream, (error) => (error && error !== reason ? reject(error) : resolve(null))));
}

/** Takes the options that stand for methods. @param {Streams.Stream} stream @param {Streams.Options} options @param {(keyof Streams.Options)[]} names */
function adoptMethods(stream, options, names) {
  for (const name of names) if (typeof options[name] === 'function') Reflect.set(stream, `_${name}`, options[name]);
}

/** Takes a stream's options, and runs its _construct. @param {Streams.Managed} stream @param {Streams.Options} options @param {(keyof Streams.Options)[]} methods @param {() => void} whenReady */
function construct(stream, options, methods, whenReady) {
  adoptMethods(stream, options, [...methods, 'destroy', 'construct']);
  Base.call(stream, options);
  if (options.signal) addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  setFlag(stream, 'constructed', false);
  let wasCalled = false;
  /** @type {Streams.Done} */
  const finish = (error) => {
    if (wasCalled) return fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    wasCalled = true;
    setFlag(stream, 'constructed');
    if (hasFlag(stream, 'destroyed')) return postponedDestruction.get(stream)?.(error);
    return error ? fail(stream, error, true) : whenReady();
  };
  later('construct', () => {
    try {
      stream._construct?.((error) => later('construct', finish, error));
    } catch (error) {
      later('construct', finish, error);
    }
  });
}

/** @param {Events.Signal} signal @param {Streams.Stream} stream */
function addAbortSignal(signal, stream) {
  const abort = () => stream.destroy(new AbortError(signal));
  if (signal.aborted) abort();
  else require('stream/finished').finished(stream, require('internal/awaited-events').listen(signal, 'abort', abort));
  return stream;
}

/**
 * Gives a prototype a getter for each name, which reads one of a stream's states.
 * @template {'_readableState' | '_writableState'} Key
 * @param {object} prototype @param {Key} key @param {Record<string, (state: Streams.Duplex[Key]) => unknown>} getters
 */
function exposeState(prototype, key, getters) {
  /** @type {typeof getters} */
  const all = { closed: (state) => state.closed, errored: (state) => state.errored, destroyed: (state) => state.destroyed, ...getters };
  for (const name of Object.keys(all)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      /** @this {Streams.Duplex} */
      get() {
        return this[key] && all[name](this[key]);
      },
      /** @this {Streams.Duplex} @param {boolean} value */
      set(value) {
        if (this[key] && name === 'destroyed') setFlag(this, name, value);
        else if (this._readableState && name === 'readableFlowing') this._readableState.flowing = value;
        else if (this[key] && (name === 'readable' || name === 'writable')) Reflect.set(this[key], name, Boolean(value));
      },
    });
  }
}

module.exports = { Stream: Base, addAbortSignal, adoptMethods, commonState, construct, defaultMarks, destroy, dispose, exposeState, fail, hasFlag, later, recordError, streamError };
