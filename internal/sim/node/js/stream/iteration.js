// From streams to iterators and back.
const { Buffer } = require('modules/buffer');
const { invalidType } = require('internal/errors');
const { later, streamError } = require('stream/lifecycle');
const { discard, finished } = require('stream/finished');
const { Readable } = require('stream/readable');

/** @param {Streams.Readable} stream @param {{destroyOnReturn?: boolean}} [options] */
async function* chunksOf(stream, options) {
  let wake = () => {};
  const onReadable = () => wake();
  // Undefined while the stream is open, and null if it ended well.
  /** @type {unknown} */
  let outcome;
  stream.on('readable', onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    outcome = error ?? null;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) break;
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
  } catch (error) {
    outcome = error;
    throw error;
  } finally {
    if ((outcome || options?.destroyOnReturn !== false) && (outcome === undefined || stream._readableState.autoDestroy)) {
      discard(stream, null);
    } else {
      stream.off('readable', onReadable);
      stopWatching();
    }
  }
}

/** @param {unknown} value @returns {value is PromiseLike<unknown>} */
const isThenable = (value) => typeof /** @type {PromiseLike<unknown> | undefined} */ (value)?.then === 'function';

/** @param {Iterator<unknown, unknown> | AsyncIterator<unknown, unknown>} iterator @param {unknown} error */
async function closeIterator(iterator, error) {
  if (error != null && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** @param {Partial<Iterable<unknown> & AsyncIterable<unknown>>} source @param {Streams.Options} [options] @param {new (options: Streams.Options) => Streams.Readable} [Class] */
function from(source, options, Class = Readable) {
  if (typeof source === 'string' || Buffer.isBuffer(source)) {
    /** @type {Streams.Readable} */
    const whole = new Class({ objectMode: true, ...options, read: () => (whole.push(source), whole.push(null)) });
    return whole;
  }
  const isAsync = Boolean(source?.[Symbol.asyncIterator]);
  const iterator = source?.[isAsync ? Symbol.asyncIterator : Symbol.iterator]?.();
  if (!iterator) throw invalidType('iterable', 'an instance of Iterable', source);
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  // It awaits only what is asynchronous, so a plain iterable is pushed within the call.
  const pull = async () => {
    isPulling = true;
    try {
      for (;;) {
        const { value, done } = isAsync ? await iterator.next() : /** @type {IteratorResult<unknown>} */ (iterator.next());
        if (done) return void stream.push(null);
        const chunk = !isAsync && isThenable(value) ? await value : value;
        if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
        if (!stream.push(chunk)) break;
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  };
  stream._read = () => void (isPulling || pull());
  const destroy = stream._destroy.bind(stream);
  stream._destroy = (cause, done) => destroy(cause, (own) => {
    const error = own || cause;
    closeIterator(iterator, error).then(() => later('close', done, error), (failure) => later('close', done, failure || error));
  });
  return stream;
}

module.exports = { chunksOf, from, isThenable };
