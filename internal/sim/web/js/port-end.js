// One end of a message channel, as the simulator sees it. Its queue is the same in both hosts; what
// wakes it is in each host's subclass.

const { MessageEvent, fire } = require('event-target');

/** @typedef {{data: unknown, ports: unknown[]}} Message */
/** @typedef {{receive(message: Message): void, notePeerClosed(): void, peer?: Peer}} Peer An end, or what stands for one in another thread. */

/** @type {WeakMap<object, End>} */
const ends = new WeakMap();

class End {
  /** @type {Message[]} */
  queue = [];
  isStarted = false;
  isClosed = false;
  /** How many tasks are on their way to deliver from the queue. */
  scheduled = 0;
  /** @type {Peer} */
  peer = this;

  /** @param {import('event-target').EventTarget} port */
  constructor(port, api = 'port.postMessage') {
    this.port = port;
    this.api = api;
    ends.set(port, this);
  }

  /** @param {Message} message */
  receive(message) {
    if (this.isClosed) return;
    this.queue.push(message);
    this.wake();
  }

  start() {
    this.isStarted = true;
    this.wake();
  }

  deliver() {
    const message = this.isStarted && !this.isClosed ? this.queue.shift() : undefined;
    if (message) fire(this.port, new MessageEvent('message', message));
  }

  wake() {}

  close() {
    this.isClosed = true;
  }

  notePeerClosed() {}

  /** Gives up the port to another thread, and with it the messages that wait. */
  leave() {
    this.isClosed = true;
    return this.queue.splice(0);
  }
}

/** @param {object} port */
function endOf(port) {
  const end = ends.get(port);
  if (!end) throw new TypeError('Illegal invocation');
  return end;
}

module.exports = { End, endOf };
