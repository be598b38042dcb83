const { tick } = require('native/loop');
const EventEmitter = require('modules/events');
const callable = require('internal/callable');
const { onAsyncDispose } = require('internal/disposal');
const { coded, socketError } = require('internal/errors');
const { Listener, isListening, lookUp } = require('net/loopback');
const { Socket, addressOf, describeAddress } = require('net/socket');

// Loading it, unless console.log has done so.
host.spend(0, 6);

/** Turns away a connection beyond the server's limit. @param {Net.Server} server @param {Net.Endpoint} handle */
function drop(server, handle) {
  const { address, family, port } = describeAddress(handle.local);
  server.emit('drop', { __proto__: null, localAddress: address, localPort: port, localFamily: family, remoteAddress: address, remotePort: handle.peer?.local.port, remoteFamily: family });
  handle.close(() => {});
}

/** @param {Net.Server} server @param {string} address @param {number} port */
function bind(server, address, port) {
  if (isListening(port)) return tick('server.listen', () => server.emit('error', socketError('EADDRINUSE', 'listen', { address, port })));
  server._handle = new Listener(address, port, (handle) => {
    if (server._sockets.size >= (server.maxConnections ?? Infinity)) return drop(server, handle);
    const socket = new Socket({ handle, allowHalfOpen: server.allowHalfOpen, pauseOnCreate: server.pauseOnConnect });
    socket.server = server;
    server._sockets.add(socket);
    return void server.emit('connection', socket);
  });
  server._handle.update({ isReferenced: server._isReferenced });
  return tick('server.listen', () => server._handle && server.emit('listening'));
}

/** @param {Net.Server} server */
function closeIfIdle(server) {
  if (!server._handle && server._sockets.size === 0) tick('server.close', () => server.emit('close'));
}

const Server = callable(class Server extends /** @type {Callable<Net.Server>} */ (/** @type {Callable<Events.Emitter>} */ (EventEmitter)) {
  /** @param {Net.Server} self @param {Net.Options} [options] @param {Function} [listener] */
  static setUp(self, options, listener) {
    EventEmitter.call(self);
    Object.assign(self, { allowHalfOpen: Boolean(options?.allowHalfOpen), pauseOnConnect: Boolean(options?.pauseOnConnect) });
    Object.assign(self, { _handle: null, _sockets: new Set(), _isReferenced: true, _attempts: 0 });
    for (const given of [options, listener]) if (typeof given === 'function') self.on('connection', given);
  }

  /** @param {...unknown} parameters */
  listen(...parameters) {
    const { options, callback } = addressOf(parameters);
    if (this._handle) throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    if (callback) this.once('listening', callback);
    options.signal?.addEventListener('abort', () => this.close());
    host.spend(0.1, 4);
    const attempt = ++this._attempts;
    if (options.host) lookUp(options.host, (/** @type {string} */ address) => attempt === this._attempts && bind(this, address, options.port));
    else bind(this, '::', options.port);
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    const error = this._handle ? [] : [coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')];
    if (callback) this.once('close', () => callback(...error));
    this._attempts++;
    this._handle?.close();
    this._handle = null;
    closeIfIdle(this);
    return this;
  }

  /** @param {Net.Socket} socket */
  _forget(socket) {
    this._sockets.delete(socket);
    closeIfIdle(this);
  }

  address() {
    return this._handle && describeAddress(this._handle.local);
  }

  /** @param {Function} callback */
  getConnections(callback) {
    tick('server.getConnections', callback, null, this._sockets.size);
    return this;
  }

  get listening() {
    return Boolean(this._handle);
  }
});
Object.assign(Server.prototype, { ref: Socket.prototype.ref, unref: Socket.prototype.unref });
onAsyncDispose(Server.prototype, (server) => (server._handle ? new Promise((resolve) => server.close(resolve)) : undefined));

/** @param {...unknown} parameters */
const connect = (...parameters) => new Socket(typeof parameters[0] === 'object' ? Object(parameters[0]) : {}).connect(...parameters);

/** @param {string} text */
const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);

/** @param {string} text */
function isIPv6(text) {
  const halves = `${text}`.replace(/%[\w.:-]+$/, '').replace(/[\d.]+$/, (tail) => (isIPv4(tail) ? '0:0' : tail)).split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  return groups.every((group) => /^[\da-f]{1,4}$/i.test(group)) && (halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8);
}

module.exports = host.guard({
  Server, Socket, Stream: Socket, connect, createConnection: connect, isIPv4, isIPv6,
  getDefaultAutoSelectFamily: () => true,
  getDefaultAutoSelectFamilyAttemptTimeout: () => 250,
  isIP: (/** @type {string} */ text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0),
  createServer: (/** @type {Net.Options} */ options, /** @type {Function} */ listener) => new Server(options, listener),
}, 'net', 'net');
