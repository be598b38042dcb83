const { tick } = require('native/loop');
const { statusText } = require('native/http');
const net = require('modules/net');
const callable = require('internal/callable');
const { IncomingMessage, OutgoingMessage, headersSentError, resetError } = require('http/messages');
const { Parser } = require('http/parser');

/** A server waits this much longer for the next request than it says it will. */
const keepAliveMargin = 1000;

class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;
  sendDate = true;
  _isServerResponse = true;

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    this._hasBody = request.method !== 'HEAD';
    this.useChunkedEncodingByDefault = request.httpVersion !== '1.0';
  }

  _writeHead() {
    this.writeHead(this.statusCode);
  }

  /** @param {number} status @param {...any} rest a message and headers, each optional */
  writeHead(status, ...rest) {
    if (this.headersSent) throw headersSentError('write');
    this.statusCode = status;
    this.statusMessage = typeof rest[0] === 'string' ? rest.shift() : this.statusMessage ?? (statusText[status] || 'unknown');
    if (Array.isArray(rest.at(-1)) || status < 200) host.unmodelled('writeHead with a list of headers or a status under 200');
    for (const [name, value] of Object.entries(rest.at(-1) ?? {})) this.setHeader(name, value);
    if (status === 204 || status === 304) this._hasBody = false;
    this._storeHead(`HTTP/1.1 ${status} ${this.statusMessage}`, this.sendDate ? { Date: new Date().toUTCString() } : {});
    return this;
  }
}
host.guard(ServerResponse.prototype, 'http.ServerResponse', 'response');

/** One client's connection. */
class Connection {
  parser = new Parser(true);
  /** The responses that are not finished, of which the first has the socket. @type {any[]} */
  responses = [];
  /** The request that is being read, or was read last. @type {any} */
  request;

  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    socket._consumer = (/** @type {Uint8Array} */ bytes) => {
      this.parser.add(bytes);
      this.parse();
    };
    if (server.timeout) socket.setTimeout(server.timeout);
    socket.on('timeout', () => {
      const listeners = [this.request?.complete === false && this.request, this.responses[0], server];
      if (listeners.filter((listener) => listener && listener.emit('timeout', socket)).length === 0) socket.destroy();
    });
    socket.on('error', (/** @type {unknown} */ error) => server.emit('clientError', error, socket));
    socket.on('end', () => (this.request?.complete === false ? socket.destroy() : socket.end()));
    socket.on('drain', () => this.responses[0]?.finished === false && this.responses[0].emit('drain'));
    socket.on('close', () => {
      for (const response of this.responses) response.req.destroy(resetError('aborted'));
      this.responses[0]?._emitClose();
    });
    socket.resume();
  }

  get isIdle() {
    return this.request?.complete !== false && this.responses[0]?.finished !== false;
  }

  parse() {
    for (let part = this.parser.next(); part; part = this.parser.next()) {
      if (part.head) this.begin(part.head);
      else this.request._receive(part);
      // Node drains ticks and promises after a piece of the body, but not after the head.
      if (part.body) return this.socket._handle?.continueWith(() => this.parse());
    }
    return undefined;
  }

  /** @param {any} head */
  begin(head) {
    const { server, socket } = this;
    const [method, url] = head.firstLine;
    host.spend(0.05, 3);
    socket.setTimeout(server.timeout);
    this.request = Object.assign(new IncomingMessage(socket, head), { method, url, _isServerRequest: true });
    const response = Object.assign(new ServerResponse(this.request), { shouldKeepAlive: head.keepsAlive, _keepAliveTimeout: server.keepAliveTimeout });
    if (this.responses.push(response) === 1) response.socket = socket;
    response.on('finish', () => this.finish(response));
    if (head.version === '1.1' && !head.headers.host) response.writeHead(400, { Connection: 'close' }).end();
    else server.emit('request', this.request, response);
  }

  /** @param {any} response */
  finish(response) {
    const { server, socket, responses } = this;
    responses.shift();
    if (!response.req._isConsumed) response.req._dump();
    response.socket = null;
    tick('http close', () => response._emitClose());
    if (!response.shouldKeepAlive) {
      socket.destroySoon();
    } else if (responses.length > 0) {
      responses[0].socket = socket;
      responses[0]._flush();
    } else if (server.keepAliveTimeout) {
      socket.setTimeout(server.keepAliveTimeout + keepAliveMargin);
    }
  }
}

const Server = callable(class Server extends net.Server {
  /** @param {any} self @param {any} [options] @param {Function} [listener] */
  static setUp(self, options, listener) {
    net.Server.call(self, { allowHalfOpen: true });
    if (options?.IncomingMessage || options?.ServerResponse) host.unmodelled("an HTTP server with the program's own message classes");
    Object.assign(self, { timeout: 0, keepAliveTimeout: options?.keepAliveTimeout ?? 5000 });
    for (const given of [options, listener]) if (typeof given === 'function') self.on('request', given);
    self.on('connection', (/** @type {any} */ socket) => (socket._connection = new Connection(self, socket)));
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeIdleConnections() {
    for (const socket of [...this._sockets]) if (socket._connection?.request && socket._connection.isIdle) socket.destroy();
  }

  closeAllConnections() {
    for (const socket of [...this._sockets]) socket.destroy();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  }
});

module.exports = { Server, ServerResponse };
