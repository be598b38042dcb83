const { tick } = require('native/loop');
const timers = require('native/timers');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { coded, socketError } = require('internal/errors');
const { Endpoint, lookUp } = require('net/loopback');
const { Duplex } = require('stream/duplex');

/** Reads the arguments of connect and listen: options or a port and a host, then a callback. @param {unknown[]} parameters */
function addressOf(parameters) {
  const [first, second] = parameters;
  /** @type {Net.Options} */
  const options = typeof first === 'object' && first ? first : { port: typeof first === 'function' ? 0 : Number(first ?? 0), host: typeof second === 'string' ? second : undefined };
  const port = Number(options.port ?? 0);
  if (options.path || options.fd || Number.isNaN(port)) host.stop('node.no-tcp-port');
  return { options: { ...options, port }, callback: parameters.findLast((parameter) => typeof parameter === 'function') };
}

/** @param {{address: string, port: number}} place */
const describeAddress = ({ address, port }) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @param {Net.Socket} socket @param {Net.Address} remote */
function attempt(socket, remote) {
  const details = [remote.address, remote.port, remote.address.includes(':') ? 6 : 4];
  socket.emit('connectionAttempt', ...details);
  socket._handle?.connect(remote.port, (code) => {
    socket.connecting = false;
    if (code) {
      const error = socketError(code, 'connect', remote);
      socket.emit('connectionAttemptFailed', ...details, error);
      return void socket.destroy(error);
    }
    socket._remote = remote;
    socket._timer?.refresh();
    socket.emit('connect');
    socket.emit('ready');
    return void (socket.isPaused() || socket.read(0));
  });
}

/** @param {Net.Socket} socket @param {Net.Endpoint} handle */
function attach(socket, handle) {
  socket._handle = handle;
  handle.onRead = (result) => {
    socket._timer?.refresh();
    if (typeof result === 'string') return socket.destroy(socketError(result, 'read'));
    if (result === null) {
      socket.push(null);
      return socket.read(0);
    }
    socket.bytesRead += result.length;
    if (socket._consumer) return socket._consumer(result);
    return socket.push(result) || socket.destroyed || handle.stopReading();
  };
}

const Socket = callable(class Socket extends /** @type {Callable<Net.Socket>} */ (Duplex) {
  /** @param {Net.Socket} self @param {Net.Options} [options] */
  static setUp(self, options) {
    Duplex.call(self, { ...options, allowHalfOpen: Boolean(options?.allowHalfOpen), emitClose: false, decodeStrings: false });
    Object.assign(self, { connecting: false, bytesRead: 0, bytesWritten: 0, server: null, _handle: null, _isReferenced: true });
    if (options?.fd !== undefined || options?.onread) host.stop('node.option', { api: 'net.Socket', option: options.onread ? 'onread' : 'fd' });
    if (!options?.handle) return;
    attach(self, options.handle);
    self._remote = { ...options.handle.local, port: Number(options.handle.peer?.local.port) };
    if (options.pauseOnCreate) self._readableState.flowing = false;
    else self.read(0);
  }

  /** @param {...unknown} parameters */
  connect(...parameters) {
    const { options, callback } = addressOf(parameters);
    if (this._handle || this.destroyed) host.stop('node.second-connect');
    if (options.lookup) host.stop('node.option', { api: 'net.connect', option: 'lookup' });
    const handle = new Endpoint();
    handle.update({ isReferenced: this._isReferenced });
    attach(this, handle);
    if (callback) this.once('connect', callback);
    if (options.timeout) this.setTimeout(options.timeout);
    this.connecting = true;
    host.spend(0.03, 2);
    const name = options.host || 'localhost';
    lookUp(name, (address) => {
      if (address !== name && this.connecting) {
        if (this.listenerCount('lookup') > 0) host.assume('node.localhost');
        this.emit('lookup', null, address, 4, name);
      }
      if (this.connecting) attempt(this, { address, port: options.port });
    });
    return this;
  }

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this._read());
    else this._handle.startReading();
  }

  /** @param {{chunk: unknown, encoding: string}[]} batch @param {Streams.Done} done */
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

  /** @param {[unknown, (string | Streams.Done)?, Streams.Done?]} parameters */
  write(...parameters) {
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) return super.write(...parameters);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const callback = parameters.at(-1);
    if (typeof callback === 'function') tick('socket.write', callback, error);
    this.destroy(error);
    return false;
  }

  /** @param {Streams.Done} done */
  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this._handle) this._handle.shutDown(done);
    else done();
  }

  /** @param {unknown} error @param {Streams.Done} done */
  _destroy(error, done) {
    const handle = this._handle;
    this.connecting = false;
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

  get localFamily() {
    return this._handle ? describeAddress(this._handle.local).family : undefined;
  }

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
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
