const { tick } = require('native/loop');
const timers = require('native/timers');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { coded, socketError } = require('internal/errors');
const { Endpoint, lookUp } = require('net/loopback');
const { Duplex } = require('stream/duplex');

/** @typedef {(error?: any) => void} Done */

/** Reads the arguments of connect and listen: options or a port and a host, then a callback. @param {any[]} parameters */
function addressOf(parameters) {
  const [first, second] = parameters;
  const options = typeof first === 'object' && first ? { ...first } : { port: typeof first === 'function' ? 0 : first, host: typeof second === 'string' ? second : undefined };
  options.port = Number(options.port ?? 0);
  if (options.path || options.fd || Number.isNaN(options.port)) host.unmodelled('a socket that has no TCP port');
  return { options, callback: parameters.findLast((parameter) => typeof parameter === 'function') };
}

/** @param {{address: string, port: number}} place */
const describeAddress = ({ address, port }) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @param {any} socket @param {any} handle */
function attach(socket, handle) {
  socket._handle = handle;
  handle.onRead = (/** @type {any} */ result) => {
    socket._timer?.refresh();
    if (typeof result === 'string') return socket.destroy(socketError(result, 'read'));
    if (result === null) {
      socket.push(null);
      return socket.read(0);
    }
    socket.bytesRead += result.length;
    // An HTTP server takes the bytes past the stream.
    if (socket._consumer) return socket._consumer(result);
    return socket.push(result) || socket.destroyed || handle.stopReading();
  };
}

const Socket = callable(class Socket extends Duplex {
  /** @param {any} self @param {any} [options] */
  static setUp(self, options) {
    Duplex.call(self, { ...options, allowHalfOpen: Boolean(options?.allowHalfOpen), emitClose: false, decodeStrings: false });
    Object.assign(self, { connecting: false, bytesRead: 0, bytesWritten: 0, server: null, _handle: null, _isReferenced: true });
    if (options?.fd !== undefined || options?.onread) host.unmodelled('a net.Socket with the fd or onread option');
    if (!options?.handle) return;
    attach(self, options.handle);
    self._remote = { ...options.handle.local, port: options.handle.peer.local.port };
    if (options.pauseOnCreate) self._readableState.flowing = false;
    else self.read(0);
  }

  /** @param {...unknown} parameters */
  connect(...parameters) {
    const { options, callback } = addressOf(parameters);
    if (this._handle || this.destroyed) host.unmodelled('connecting a socket a second time');
    const handle = new Endpoint();
    handle.update({ isReferenced: this._isReferenced });
    attach(this, handle);
    if (callback) this.once('connect', callback);
    if (options.timeout) this.setTimeout(options.timeout);
    this.connecting = true;
    host.spend(0.03, 2);
    lookUp(options.host || 'localhost', (/** @type {string} */ address) => {
      if (!this.connecting) return;
      const remote = { address, port: options.port };
      handle.connect(options.port, (/** @type {string | undefined} */ code) => {
        this.connecting = false;
        if (code) return void this.destroy(socketError(code, 'connect', remote));
        this._remote = remote;
        this._timer?.refresh();
        this.emit('connect');
        this.emit('ready');
        return void (this.isPaused() || this.read(0));
      });
    });
    return this;
  }

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this._read());
    else this._handle.startReading();
  }

  /** @param {{chunk: unknown, encoding: string}[]} batch @param {Done} done */
  _writev(batch, done) {
    if (this.connecting) {
      const onClose = () => done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
      return void this.once('close', onClose).once('connect', () => this.off('close', onClose)._writev(batch, done));
    }
    if (!this._handle) return done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    const bytes = Buffer.concat(batch.map(({ chunk, encoding }) => bytesOf(chunk, encoding)));
    this._timer?.refresh();
    this.bytesWritten += bytes.length;
    const code = this._handle.write(bytes);
    return done(code && socketError(code, 'write'));
  }

  /** @param {...any} parameters */
  write(...parameters) {
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) return super.write(...parameters);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    if (typeof parameters.at(-1) === 'function') tick('socket.write', parameters.at(-1), error);
    this.destroy(error);
    return false;
  }

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this._handle) this._handle.shutDown(done);
    else done();
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    const handle = this._handle;
    this.connecting = false;
    /** @type {any} */
    this._handle = null;
    timers.clearTimeout(this._timer);
    handle?.close(() => this.emit('close', Boolean(error)), this._resets);
    done(error);
    if (!handle) tick('socket close', () => this.emit('close'));
    this.server?._forget(this);
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    this._resets = true;
    return this.destroy();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    this.timeout = delay;
    timers.clearTimeout(this._timer);
    this._timer = delay > 0 ? timers.setTimeout(() => this.emit('timeout'), delay).unref() : undefined;
    if (callback) this[delay > 0 ? 'once' : 'removeListener']('timeout', callback);
    return this;
  }

  ref() {
    this._handle?.update({ isReferenced: true });
    return Object.assign(this, { _isReferenced: true });
  }

  unref() {
    this._handle?.update({ isReferenced: false });
    return Object.assign(this, { _isReferenced: false });
  }

  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  address() {
    return this._handle ? describeAddress(this._handle.local) : {};
  }

  get localAddress() {
    return this._handle?.local.address;
  }

  get localPort() {
    return this._handle?.local.port;
  }

  get remoteAddress() {
    return this._remote?.address;
  }

  get remotePort() {
    return this._remote?.port;
  }

  get remoteFamily() {
    return this._remote && describeAddress(this._remote).family;
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    return [['closed', 'writeOnly'], ['readOnly', 'open']][Number(this.readable)][Number(this.writable)];
  }
});
host.guard(Socket.prototype, 'net.Socket', 'socket');

module.exports = { Socket, addressOf, describeAddress };
