// TCP between the program's own sockets, as Linux and libuv do it. Bytes cross at once, and the next
// poll phase reports each handle that is ready.
const loop = require('native/loop');
const { Buffer } = require('modules/buffer');

const readSize = 65536;
/** Beyond this the kernel's buffers fill, at a point that depends on the machine. */
const maxUnread = 2 ** 21;
const firstFreePort = 40000;

/** The ports that the program has listened on, with the listener if it still does. @type {Map<number, Listener | undefined>} */
const ports = new Map();
let portsGiven = 0;
let sequence = 0;

class Handle {
  isClosed = false;
  isReferenced = true;
  isActive = false;
  isReported = false;
  /** Its callbacks belong to whoever made it, not to the peer that caused them. */
  context = loop.context();
  /** @type {(() => void) | undefined} */
  release;
  /** The poll phase in which it was last reported, and its place there. */
  reported = { poll: -1, place: 0 };
  /** The same for when it was first watched. @type {{poll: number, place: number} | undefined} */
  watched;

  /** @param {string} api */
  constructor(api) {
    this.api = api;
  }

  /** An active handle keeps the loop alive, unless it is unreferenced. @param {Partial<{isActive: boolean, isReferenced: boolean}>} change */
  update(change) {
    Object.assign(this, change);
    if (this.isActive) this.watched ??= { poll: loop.polls(), place: ++sequence };
    if (this.isActive && this.isReferenced) {
      this.release ??= loop.hold(this.api);
    } else {
      this.release?.();
      this.release = undefined;
    }
  }

  /**
   * Has the next poll phase call back. epoll lists first the handles that it reported last time, then
   * the others as they became ready, and last those that it has only just been given.
   * @param {string} api @param {() => void} callback
   */
  report(api, callback) {
    if (this.isReported) return;
    const [poll, group] = [loop.polls(), 1e9];
    let rank = ++sequence;
    if (this.reported.poll === poll) rank = this.reported.place - group;
    else if (this.watched && this.watched.poll === poll) rank = this.watched.place + group;
    this.isReported = true;
    loop.submit(api, () => {
      this.isReported = false;
      this.reported = { poll: loop.polls(), place: ++sequence };
      host.spend(0.01, 0.4);
      loop.setContext(this.context);
      if (!this.isClosed) callback();
    }, { rank });
  }

  /** Calls back in this poll phase, as soon as ticks and promises have drained. @param {() => void} callback */
  continueWith(callback) {
    loop.submit('socket data', () => this.isClosed || callback(), { rank: -2e9, joinsPoll: true });
  }

  /** @param {() => void} callback */
  close(callback) {
    this.isClosed = true;
    this.update({ isActive: false });
    loop.close(`${this.api} close`, callback);
  }
}

/** One end of a connection. */
class Endpoint extends Handle {
  /** @type {Endpoint | undefined} */
  peer;
  /** @type {Bytes[]} */
  inbox = [];
  unread = 0;
  peerHasShutDown = false;
  isReset = false;
  local = { address: '127.0.0.1', port: 0 };
  /** Is given bytes, null at the end, or the code of an error. @type {(result: Bytes | string | null) => void} */
  onRead = () => {};

  constructor() {
    super('socket');
  }

  startReading() {
    if (this.isActive || this.isClosed) return;
    this.update({ isActive: true });
    this.check();
  }

  stopReading() {
    this.update({ isActive: false });
  }

  check() {
    if (this.isActive && (this.unread > 0 || this.peerHasShutDown || this.isReset)) this.report('socket data', () => this.read());
  }

  read() {
    if (!this.isActive) return;
    if (this.unread === 0) {
      this.stopReading();
      this.onRead(this.peerHasShutDown ? null : 'ECONNRESET');
      return;
    }
    const all = this.inbox.length > 1 ? Buffer.concat(this.inbox) : this.inbox[0];
    if (all.length > readSize) host.assume('node.large-socket-writes');
    this.inbox = all.length > readSize ? [all.subarray(readSize)] : [];
    this.unread = Math.max(all.length - readSize, 0);
    // libuv stops after a short read, so it finds the end only on the next turn.
    const readsOn = this.unread > 0;
    try {
      this.onRead(all.subarray(0, readSize));
    } finally {
      if (readsOn) this.continueWith(() => this.read());
      else this.check();
    }
  }

  /** Returns the code of an error, if any. @param {Uint8Array} bytes */
  write(bytes) {
    const peer = /** @type {Endpoint} */ (this.peer);
    if (bytes.length === 0) return undefined;
    if (this.isReset) return this.peerHasShutDown ? 'EPIPE' : 'ECONNRESET';
    host.spend(0.005, 0.2);
    if (peer.isClosed) return void (this.isReset = true);
    peer.inbox.push(Buffer.from(bytes));
    peer.unread += bytes.length;
    if (peer.unread > maxUnread) host.stop('node.full-socket');
    return peer.check();
  }

  /** libuv leaves the system call to the pending phase. @param {() => void} callback */
  shutDown(callback) {
    loop.pending('socket.end', () => {
      if (this.isClosed) return;
      this.hangUp(false);
      callback();
    });
  }

  /** @param {boolean} resets */
  hangUp(resets) {
    if (!this.peer) return;
    this.peer[resets ? 'isReset' : 'peerHasShutDown'] = true;
    this.peer.check();
  }

  /** @param {() => void} callback */
  close(callback, resets = this.unread > 0) {
    this.hangUp(resets);
    super.close(callback);
  }

  /** @param {number} port @param {(code?: string) => void} callback */
  connect(port, callback) {
    if (!ports.has(port)) host.stop('node.foreign-port', { port });
    const listener = ports.get(port);
    this.local.port = firstFreePort + ++portsGiven;
    this.watched = { poll: loop.polls(), place: ++sequence };
    listener?.admit(this);
    this.report('net.connect', () => callback(listener ? undefined : 'ECONNREFUSED'));
  }
}

class Listener extends Handle {
  /** @type {Endpoint[]} */
  backlog = [];

  /** @param {string} address @param {number} port @param {(accepted: Endpoint) => void} onConnection */
  constructor(address, port, onConnection) {
    super('server.listen');
    this.local = { address, port: port || firstFreePort + ++portsGiven };
    this.onConnection = onConnection;
    ports.set(this.local.port, this);
    host.outside();
    this.update({ isActive: true });
  }

  /** @param {Endpoint} client */
  admit(client) {
    const accepted = new Endpoint();
    accepted.context = this.context;
    accepted.local = { address: this.local.address === '::' ? '::ffff:127.0.0.1' : '127.0.0.1', port: this.local.port };
    [accepted.peer, client.peer] = [client, accepted];
    this.backlog.push(accepted);
    this.check();
  }

  /** libuv accepts one connection a turn. */
  check() {
    if (this.backlog.length === 0) return;
    this.report('server connection', () => {
      const accepted = /** @type {Endpoint} */ (this.backlog.shift());
      this.check();
      this.onConnection(accepted);
    });
  }

  close() {
    ports.set(this.local.port, undefined);
    for (const waiting of this.backlog) waiting.hangUp(true);
    super.close(() => {});
  }
}

/** @param {string} name */
const isLoopback = (name) => ['localhost', '127.0.0.1', '0.0.0.0', '::1', '::'].includes(name);

/** Looks a name up: an address takes a tick, and localhost a trip to the thread pool. @param {string} name @param {(address: string) => void} callback */
function lookUp(name, callback) {
  if (!isLoopback(name)) host.stop('node.network-address', { name });
  if (name === 'localhost') loop.submit('dns.lookup', () => callback('127.0.0.1'), { usesPool: true, usual: 0.2, most: 3 });
  else loop.tick('dns.lookup', callback, name);
}

module.exports = { Endpoint, Listener, isListening: (/** @type {number} */ port) => Boolean(ports.get(port)), lookUp };
