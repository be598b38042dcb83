const { tick } = require('native/loop');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { AbortError, coded } = require('internal/errors');
const { listen } = require('internal/awaited-events');
const { Agent, defaults } = require('http/agent');
const { pairsOf, validateHeaderName } = require('http/headers');
const { IncomingMessage, resetError, withHead } = require('http/incoming');
const { OutgoingMessage, drain } = require('http/outgoing');
const { Parser } = require('http/parser');

/** A request's time with its socket. */
class Exchange {
  /** @param {Http.Request} request @param {Net.Socket} socket */
  constructor(request, socket) {
    this.request = request;
    this.socket = socket;
    this.parser = new Parser(false, (head) => request.method === 'HEAD' || /^(1..|204|304)$/.test(head.firstLine[1]));
    this.stops = Object.entries({
      data: (/** @type {Bytes} */ bytes) => this.parse(bytes),
      error: (/** @type {unknown} */ error) => this.fail(error),
      drain: () => drain(request),
      timeout: () => (request.emit('timeout'), request.res?.emit('timeout')),
      end: () => (this.hangUp(), this.parse(null), socket.destroy()),
      close: () => this.close(),
    }).map(([name, listener]) => listen(socket, name, listener));
  }

  /** @param {unknown} error */
  fail(error) {
    this.socket._hadError = true;
    this.request.emit('error', error);
  }

  hangUp() {
    if (!this.request.res && !this.socket._hadError) this.fail(resetError('socket hang up'));
  }

  close() {
    const { res: response } = this.request;
    if (response?.readable && !response.complete) response.destroy(resetError('aborted'));
    this.request.destroyed = true;
    this.hangUp();
    this.request._emitClose();
  }

  /** @param {Bytes | null} bytes */
  parse(bytes) {
    this.parser.add(bytes);
    for (let part = this.parser.next(); part; part = this.parser.next()) {
      if (!part.head) this.request.res?._receive(part);
      else if (part.head.upgrades || this.request.method === 'CONNECT') return this.upgrade(this.responseOf(part.head));
      else this.begin(this.responseOf(part.head), part.head);
    }
    return undefined;
  }

  /** @param {Http.Head} head @returns {Http.Incoming} */
  responseOf(head) {
    host.spend(0.05, 2);
    return Object.assign(withHead(new IncomingMessage(this.socket), head), { statusCode: Number(head.firstLine[1]), statusMessage: head.firstLine[2], req: this.request });
  }

  /** @param {Http.Incoming} response @param {Http.Head} head */
  begin(response, head) {
    const { request, socket } = this;
    const { statusCode, statusMessage, httpVersion, headers, rawHeaders } = response;
    if (statusCode < 200 && statusCode !== 101) {
      if (statusCode === 100) request.emit('continue');
      request.emit('information', { statusCode, statusMessage, httpVersion, httpVersionMajor: 1, httpVersionMinor: Number(httpVersion[2]), headers, rawHeaders });
      return;
    }
    request.res = response;
    request.shouldKeepAlive &&= head.keepsAlive;
    response.on('end', () => {
      if (!request.shouldKeepAlive) return socket.writable && socket.destroySoon();
      return request.writableFinished ? this.release() : request.once('finish', () => this.release());
    });
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** Hands the socket to the program, with the bytes that came after the head. @param {Http.Incoming} response */
  upgrade(response) {
    const { request, socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    request.res = response;
    response._receive({ rawTrailers: [] });
    if (request.listenerCount(event) === 0) return void socket.destroy();
    for (const stop of this.stops) stop();
    socket.emit('agentRemove');
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, this.parser.rest());
    return request._emitClose();
  }

  release() {
    for (const stop of this.stops) stop();
    this.request.destroyed = true;
    if (this.request.res) this.request.res.socket = null;
    tick('http close', () => {
      this.request._emitClose();
      this.socket.emit('free');
    });
  }
}

/** @param {unknown[]} parameters a URL, options and a callback, each optional @returns {Http.RequestOptions} */
function optionsOf([first, second]) {
  const { URL } = require('url');
  const address = typeof first === 'string' ? new URL(first) : first;
  return address instanceof URL ? { ...require('modules/url').urlToHttpOptions(address), ...Object(second) } : { ...Object(address) };
}

/** Finds the request a socket. @param {Http.Request} request @param {Http.RequestOptions} options */
function connect(request, options) {
  if (request.agent) return request.agent.addRequest(request, options);
  let isDone = false;
  /** @type {Http.Connected} */
  const use = (error, socket) => void (isDone || ((isDone = true), request.onSocket(socket, error)));
  const socket = options.createConnection?.({ ...options, path: undefined, signal: undefined }, use);
  return socket && use(null, socket);
}

const ClientRequest = callable(class ClientRequest extends /** @type {Callable<Http.Request>} */ (OutgoingMessage) {
  /** @param {Http.Request} self @param {...unknown} parameters */
  static setUp(self, ...parameters) {
    OutgoingMessage.call(self);
    const options = optionsOf(parameters);
    if (options.protocol && options.protocol !== 'http:') throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${options.protocol}" not supported. Expected "http:"`);
    if (options.socketPath) host.stop('node.option', { api: 'http.request', option: 'socketPath' });
    if (/[^\u0021-\u00ff]/.test(options.path ?? '')) throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    if (options.method) validateHeaderName(options.method, 'Method');
    const port = Number(options.port || options.defaultPort || 80);
    Object.assign(self, { res: null, aborted: false, reusedSocket: false, protocol: 'http:', path: options.path || '/', timeout: options.timeout });
    self.agent = options.agent === false ? new Agent() : options.agent ?? (options.createConnection ? undefined : defaults.globalAgent);
    self.host = options.hostname ?? options.host ?? 'localhost';
    self.method = (options.method || 'GET').toUpperCase();
    self.shouldKeepAlive = self.agent !== undefined && (self.agent.keepAlive || self.agent.maxSockets < Infinity);
    self.useChunkedEncodingByDefault = !['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'].includes(self.method);
    for (const [name, value] of pairsOf(options.headers)) self[Array.isArray(options.headers) ? 'appendHeader' : 'setHeader'](name, value);
    const hostName = self.host.includes(':') ? `[${self.host}]` : self.host;
    if (!self.hasHeader('host') && options.setHost !== false) self.setHeader('Host', port === 80 ? hostName : `${hostName}:${port}`);
    if (options.auth && !self.hasHeader('authorization')) self.setHeader('Authorization', `Basic ${bytesOf(options.auth).toString('base64')}`);
    if (self.hasHeader('expect')) self._implicitHeader();
    const callback = parameters.at(-1);
    if (typeof callback === 'function') self.once('response', callback);
    const abort = () => self.destroy(new AbortError(options.signal));
    if (options.signal?.aborted) abort();
    else options.signal?.addEventListener('abort', abort);
    host.spend(0.1, 4);
    connect(self, { ...options, host: self.host, port });
  }

  _implicitHeader() {
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1`);
  }

  /** @param {Net.Socket | undefined} socket @param {unknown} [error] */
  onSocket(socket, error) {
    tick('http.request', () => {
      if (this.destroyed || !socket) {
        socket?.destroy();
        if (!this.aborted) this.emit('error', error ?? this.errored ?? resetError('socket hang up'));
        return this._emitClose();
      }
      [this.socket, socket._httpMessage] = [socket, this];
      new Exchange(this, socket);
      if (this.timeout) socket.setTimeout(this.timeout);
      this.emit('socket', socket);
      return this._flush();
    });
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (!this.destroyed) this.res?._dump();
    return super.destroy(error);
  }

  abort() {
    if (!this.aborted) tick('request.abort', () => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  /** @param {Function} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  // Bytes cross at once and no peer vanishes, so neither setting has an effect.
  setNoDelay() {}

  setSocketKeepAlive() {}
});

module.exports = { ClientRequest };
