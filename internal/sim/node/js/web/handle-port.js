// Node's message port is a libuv handle: the poll phase drains it, and it closes in the close phase.

const events = require('event-target');
const tasks = require('native/tasks');
const { End, endOf } = require('port-end');

let portCount = 0;

class HandleEnd extends End {
  number = ++portCount;
  isPeerGone = false;
  wasListening = false;
  /** @type {(() => void) | undefined} */
  release;

  wake() {
    const due = this.isStarted || this.queue.length === 0 ? this.queue.length + Number(this.isPeerGone) : 0;
    for (; !this.isClosed && this.scheduled < due; this.scheduled++) tasks.message(this.api, () => this.read(), this.number);
  }

  read() {
    this.scheduled--;
    if (this.queue.length > 0) this.deliver();
    else if (this.isPeerGone) this.close();
  }

  /** @param {boolean} isReferenced */
  reference(isReferenced) {
    this.release?.();
    this.release = isReferenced && !this.isClosed ? tasks.hold() : undefined;
  }

  close() {
    if (this.isClosed) return;
    super.close();
    require('native/loop').close('port.close', () => {
      this.reference(false);
      this.peer.notePeerClosed();
      events.fire(this.port, new events.Event('close'));
    });
  }

  notePeerClosed() {
    this.isPeerGone = true;
    this.wake();
  }
}

/** @param {object} port */
const handleOf = (port) => /** @type {HandleEnd} */ (endOf(port));

/**
 * Adds a listener in Node's style, which gets the message and not the event.
 * @param {object} port
 * @param {string} type
 * @param {Function} callback
 * @param {boolean} once
 */
function listen(port, type, callback, once) {
  events.addListener(port, type, { callback, capture: false, once, unwrap: (event) => /** @type {{data?: unknown}} */ (event).data });
  return port;
}

/** @satisfies {ThisType<import('event-target').EventTarget> & Record<PropertyKey, (type: string, callback: Function) => unknown>} */
const emitter = {
  on(type, callback) { return listen(this, type, callback, false); },
  addListener(type, callback) { return listen(this, type, callback, false); },
  once(type, callback) { return listen(this, type, callback, true); },
  off(type, callback) {
    this.removeEventListener(type, callback);
    return this;
  },
  removeListener(type, callback) {
    this.removeEventListener(type, callback);
    return this;
  },
  removeAllListeners(type) {
    for (const each of type === undefined ? ['message', 'messageerror', 'close'] : [type]) {
      for (const listener of events.listenersOf(this, each)) events.removeListener(this, each, listener);
    }
    return this;
  },
  listenerCount(type) { return events.countListeners(this, type); },
  emit(type, data) {
    const hasListeners = events.countListeners(this, type) > 0;
    events.dispatch(this, new events.MessageEvent(type, { data }));
    return hasListeners;
  },

  // The first listener starts the port and keeps the process alive, and losing the last undoes both.
  [events.listenersChanged](type) {
    const end = handleOf(this);
    const isListening = events.countListeners(this, 'message') > 0;
    if (type !== 'message' || isListening === end.wasListening) return;
    end.isStarted = end.wasListening = isListening;
    end.reference(isListening);
    end.wake();
  },
};

const members = {
  ...emitter,
  ref() { handleOf(this).reference(true); },
  unref() { handleOf(this).reference(false); },
  hasRef() { return handleOf(this).release !== undefined; },

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') listen(this, 'close', callback, true);
    handleOf(this).close();
  },
};

/**
 * An open channel keeps the process alive, listeners or not.
 * @param {End['port']} channel
 */
function openBroadcast(channel) {
  const end = new HandleEnd(channel, 'BroadcastChannel');
  end.reference(true);
  end.start();
  return end;
}

const broadcastMembers = {
  ref() {
    handleOf(this).reference(true);
    return this;
  },
  unref() {
    handleOf(this).reference(false);
    return this;
  },
};

module.exports = { End: HandleEnd, members, openBroadcast, broadcastMembers };
