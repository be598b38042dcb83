// Tells when a stream is over. HTTP's outgoing messages count as streams, though they have no state objects.
const { AbortError, checkType, invalidType } = require('internal/errors');
const { listen } = require('internal/awaited-events');
const { hasFlag, later, streamError } = require('stream/lifecycle');

/** Any value, seen as what may be a stream. @param {unknown} value */
const asStream = (value) => /** @type {Partial<Streams.Duplex>} */ (value ?? {});

/** A stream of the first kind has no state, and only says that it is readable. @param {unknown} value @returns {value is Streams.Readable} */
function hasReadingSide(value) {
  const { _readableState: state, _writableState: writing, readable, pipe } = asStream(value);
  return state ? state.readable !== false : !writing && readable !== undefined && typeof pipe === 'function';
}

/** @param {unknown} value */
function hasWritingSide(value) {
  const stream = asStream(value);
  return typeof stream.write === 'function' && typeof stream.on === 'function' && stream._writableState?.writable !== false;
}

/** @param {unknown} value @returns {value is Streams.Stream} */
const isStream = (value) => Boolean(asStream(value)._readableState || asStream(value)._writableState) || hasWritingSide(value) || hasReadingSide(value);

/** @param {unknown} value */
const isWebStream = (value) => /^\[object (Readable|Writable|Transform|Text..coder)Stream]$/.test(Object.prototype.toString.call(value));

/** @param {Streams.Stream} stream */
const isReadable = (stream) => hasReadingSide(stream) && stream.readable && !stream._readableState?.errored;

/** @param {Streams.Stream} stream */
const isWritable = (stream) => hasWritingSide(stream) && stream.writable && !stream.destroyed && !stream.writableEnded;

/** @param {Streams.State | undefined} state */
const isDrained = (state) => state !== undefined && !state.errored && state.ended && state.length === 0;

/** Destroys a stream, with an AbortError if it is not over. @param {Streams.Stream} stream @param {unknown} error */
function discard(stream, error) {
  if (stream.destroyed) return;
  // A request to a server must leave the socket to its response.
  if (stream._isServerRequest) Object.assign(stream, { socket: null });
  stream.destroy(error || (isReadable(stream) || isWritable(stream) ? new AbortError() : error));
}

/** @typedef {{readable?: boolean, writable?: boolean, error?: boolean, signal?: Events.Signal}} WatchOptions */

/** Returns a function that stops the watch. @param {Streams.Stream} stream @param {WatchOptions | Streams.Done} given @param {Streams.Done} [last] */
function finished(stream, given, last) {
  const [options, callback] = /** @type {[WatchOptions | undefined, Streams.Done]} */ (last === undefined ? [{}, given] : [given, last]);
  checkType(callback, 'function', 'callback');
  if (isWebStream(stream)) host.stop('node.web-stream-argument', { api: 'stream.finished' });
  if (!isStream(stream)) throw invalidType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  const { _readableState: reading, _writableState: writing } = stream;
  const { readable = hasReadingSide(stream), writable = hasWritingSide(stream), signal } = options ?? {};
  const state = writing ?? reading;
  // Where 'close' is sure to follow, the watch lasts until then.
  let awaitsClose = (state ? state.autoDestroy && state.emitClose && !state.closed : stream._isServerResponse) &&
    readable === hasReadingSide(stream) && writable === hasWritingSide(stream);
  let hasEnded = reading?.endEmitted || isDrained(reading);
  let hasFinished = stream.writableFinished || isDrained(writing);
  let isOver = false;

  /** @param {[unknown?]} error */
  function report(...error) {
    if (isOver) return;
    isOver = true;
    callback.apply(stream, error);
  }
  /** @param {boolean} [otherSideIsOpen] @param {boolean} [otherSideIsDone] */
  function onSideDone(otherSideIsOpen, otherSideIsDone) {
    if (stream.destroyed) awaitsClose = false;
    if (otherSideIsDone && !(awaitsClose && !otherSideIsOpen)) report();
  }
  function onClose() {
    const error = writing?.errored ?? reading?.errored ?? stream.errored;
    if (error) report(error);
    else if (readable && reading && !hasEnded && !isDrained(reading)) report(streamError('ERR_STREAM_PREMATURE_CLOSE'));
    else if (writable && !hasFinished && !stream.writableFinished && !isDrained(writing)) report(streamError('ERR_STREAM_PREMATURE_CLOSE'));
    else report();
  }
  const stops = [
    listen(stream, 'end', () => ((hasEnded = true), onSideDone(stream.writable && !writable, !writable || hasFinished))),
    listen(stream, 'finish', () => ((hasFinished = true), onSideDone(stream.readable && !readable, !readable || hasEnded))),
    listen(stream, 'close', onClose),
  ];
  if (options?.error !== false) stops.push(listen(stream, 'error', report));

  const isClosed = state ? state.closed : stream.closed;
  const isOneSideOver = (!readable && (!awaitsClose || isReadable(stream)) && (hasFinished || !isWritable(stream)) && !writing?.pendingcb) ||
    (!writable && (!awaitsClose || isWritable(stream)) && (hasEnded || !isReadable(stream)));
  if (isClosed || (hasFlag(stream, 'errorEmitted') ? !awaitsClose : isOneSideOver)) {
    later('close', onClose);
  } else if (signal?.aborted) {
    later('close', () => report(new AbortError(signal)));
  }
  if (signal && !isClosed) stops.push(listen(signal, 'abort', () => report(new AbortError(signal))));
  return () => {
    isOver = true;
    for (const stop of stops) stop();
  };
}

module.exports = { discard, finished, hasReadingSide, hasWritingSide, isDrained, isReadable, isStream, isWebStream, isWritable };
