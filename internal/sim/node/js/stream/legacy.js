// Streams of the first kind, which only emit 'data' and 'end'.
const { listen } = require('internal/awaited-events');
const { fail } = require('stream/lifecycle');

/** @typedef {Events.Emitter & {readable?: boolean, pause?(): void, resume?(): void}} OldStream */

/** @param {OldStream} source @param {Streams.Destination} destination @param {{end?: boolean}} [options] */
function pipe(source, destination, options) {
  let isOpen = !destination._isStdio && options?.end !== false;
  /** @param {'end' | 'destroy'} method */
  const closeWith = (method) => () => {
    if (isOpen) {
      isOpen = false;
      destination[method]?.();
    }
    disconnect();
  };
  const stops = [
    listen(source, 'data', (/** @type {unknown} */ chunk) => destination.writable && destination.write(chunk) === false && source.pause?.()),
    listen(destination, 'drain', () => source.readable && source.resume?.()),
    listen(source, 'end', closeWith('end')),
    listen(source, 'close', closeWith('destroy')),
    listen(destination, 'close', disconnect),
  ];
  /** @this {Events.Emitter} @param {unknown} error */
  function onError(error) {
    disconnect();
    if (this.listenerCount('error') === 0) this.emit('error', error);
  }
  function disconnect() {
    for (const stop of stops) stop();
    for (const side of [source, destination]) side.removeListener('error', onError);
  }
  for (const side of [source, destination]) side.prependListener('error', onError);
  destination.emit('pipe', source);
  return destination;
}

/** Feeds a Readable from an old stream, and lends it that one's own methods. @param {Streams.Readable} stream @param {OldStream} source */
function wrap(stream, source) {
  let isPaused = false;
  source.on('data', (/** @type {unknown} */ chunk) => stream.push(chunk) || ((isPaused = true), source.pause?.()));
  source.on('end', () => stream.push(null));
  source.on('error', (/** @type {unknown} */ error) => fail(stream, error));
  for (const name of ['close', 'destroy']) source.on(name, () => stream.destroy());
  stream._read = () => void (isPaused && ((isPaused = false), source.resume?.()));
  for (const [name, member] of /** @type {[string, unknown][]} */ (Object.entries(source))) {
    if (member instanceof Function && !(name in stream)) Reflect.set(stream, name, member.bind(source));
  }
  return stream;
}

module.exports = { pipe, wrap };
