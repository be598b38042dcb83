const { fail, later } = require('stream/lifecycle');

/** @param {Streams.Readable} source @param {Streams.Destination} destination @param {{end?: boolean}} [options] */
function pipe(source, destination, options) {
  const state = source._readableState;
  let isConnected = true;
  let awaitsDrains = false;
  const disconnect = () => source.unpipe(destination);
  const onEnd = options?.end === false || destination._isStdio ? disconnect : () => destination.end();

  function onDrain() {
    state.fullPipes.delete(destination);
    if (state.fullPipes.size === 0 && source.listenerCount('data') > 0) source.resume();
  }
  function awaitDrain() {
    if (isConnected) {
      if (state.pipes.includes(destination)) state.fullPipes.add(destination);
      source.pause();
    }
    if (!awaitsDrains) destination.on('drain', onDrain);
    awaitsDrains = true;
  }
  /** @param {unknown} chunk */
  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) awaitDrain();
    } catch (error) {
      destination.destroy(error);
    }
  }
  /** @param {unknown} error */
  function onError(error) {
    disconnect();
    destination.removeListener('error', onError);
    if (destination.listenerCount('error') > 0) return;
    if (destination._writableState?.errorEmitted === false) fail(destination, error);
    else destination.emit('error', error);
  }
  /** @param {unknown} leaving @param {{hasUnpiped: boolean}} [notice] */
  function onUnpipe(leaving, notice) {
    if (leaving !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    isConnected = false;
    for (const [name, listener] of Object.entries({ close: disconnect, finish: disconnect, drain: onDrain, error: onError, unpipe: onUnpipe })) {
      destination.removeListener(name, listener);
    }
    source.removeListener('end', onEnd).removeListener('data', onData);
    if (awaitsDrains && state.fullPipes.size > 0 && destination._writableState?.needDrain !== false) onDrain();
  }

  state.pipes.push(destination);
  if (state.endEmitted) later('end', onEnd);
  else source.once('end', onEnd);
  destination.on('unpipe', onUnpipe);
  source.on('data', onData);
  destination.prependListener('error', onError);
  destination.once('close', disconnect);
  destination.once('finish', disconnect);
  destination.emit('pipe', source);
  if (destination.writableNeedDrain === true) awaitDrain();
  else if (!state.flowing) source.resume();
  return destination;
}

/** @param {Streams.Readable} source @param {Streams.Destination} [destination] all, if it is missing */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  if (destination ? !pipes.includes(destination) : pipes.length === 0) return;
  const leaving = destination ? pipes.splice(pipes.indexOf(destination), 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const other of leaving) other.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { pipe, unpipe };
