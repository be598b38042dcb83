const { tick } = require('native/loop');
const net = require('modules/net');
const callable = require('internal/callable');
const { listen } = require('internal/awaited-events');
const { IncomingMessage, resetError, withHead } = require('http/incoming');
const { drain } = require('http/outgoing');
const { Parser } = require('http/parser');
const { ServerResponse } = require('http/response');

/** A server waits this much longer for the next request than it says it will. */
const keepAliveMargin = 1000;

/** The connection of each socket that still speaks HTTP. @type {WeakMap<object, Connection>} */
const connections = new WeakMap();

/** One client's connection. */
class Connection {
  parser = new Parser(true);
  /** The responses that are not finished, of which the first has the socket. @type {Http.Response[]} */
  responses = [];
  /** The request that is being read, or was read last. @type {Http.Incoming | undefined} */
  request;
  requestCount = 0;

  /** @param {Http.Server} server @param {Net.Socket} socket */
  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    const consume = (/** @type {Bytes} */ bytes) => {
      this.parser.add(bytes);
      this.parse();
    };
    if (server.timeout) socket.setTimeout(server.timeout);
    this.stops = Object.entries({
      timeout: () => {
        const listeners = [this.request?.complete === false && this.request, this.responses[0], server];
        if (listeners.filter((listener) => listener && listener.emit('timeout', socket)).length === 0) socket.destroy();
      },
      data: consume,
      error: (/** @type {unknown} */ error) => server.emit('clientError', error, socket),
      end: () => this.end(),
      drain: () => drain(this.responses[0]),
      close: () => this.responses.forEach((response) => response.req.destroy(resetError('aborted'))),
    }).map(([name, listener]) => listen(socket, name, listener));
    socket._consumer = (bytes) => (socket.listenerCount('data') > 1 ? socket.push(bytes) : consume(bytes));
  }

  get isIdle() {
    return this.request?.complete === true && this.responses[0]?.finished !== false;
  }

  end() {
    if (this.request?.complete !== false) return void this.socket.end();
    const error = Object.assign(new Error('Parse Error'), { code: 'HPE_INVALID_EOF_STATE', reason: 'Invalid EOF state' });
    return void (this.server.emit('clientError', error, this.socket) || this.socket.destroy());
  }

  parse() {
    for (let part = this.parser.next(); part; part = this.parser.next()) {
      if (!part.head) this.request?._receive(part);
      else if (this.read(part.head).upgrade) return this.upgrade(/** @type {Http.Incoming} */ (this.request));
      // Node drains ticks and promises after a piece of the body, but not after the head.
      if (part.body && this.socket._handle) return this.socket._handle.continueWith(() => this.parse());
    }
    return undefined;
  }

  /** Makes the request, and unless it leaves HTTP, has it answered. @param {Http.Head} head */
  read(head) {
    const { server, socket } = this;
    const { IncomingMessage: Request = IncomingMessage, ServerResponse: Response = ServerResponse } = server._options;
    const [method, url] = head.firstLine;
    host.spend(0.05, 3);
    socket.setTimeout(server.timeout);
    const request = (this.request = Object.assign(withHead(new Request(socket), head), { method, url, _isServerRequest: true }));
    request.upgrade = method === 'CONNECT' || (head.upgrades && server.listenerCount('upgrade') > 0);
    if (request.upgrade) return request;
    const response = Object.assign(new Response(request), { shouldKeepAlive: head.keepsAlive, _keepAliveTimeout: server.keepAliveTimeout });
    if (this.responses.push(response) === 1) response.assignSocket(socket);
    response.on('finish', () => this.finish(response));
    this.answer(request, response);
    return request;
  }

  /** @param {Http.Incoming} request @param {Http.Response} response */
  answer(request, response) {
    const { server } = this;
    const { expect, host: hostName } = request.headers;
    const requestsLeft = (server.maxRequestsPerSocket || Infinity) - ++this.requestCount;
    if (requestsLeft <= 0) response.setHeader('Connection', 'close');
    if (request.httpVersion === '1.1' && !hostName && server._options.requireHostHeader !== false) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (requestsLeft < 0) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!/\b100-continue\b/i.test(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else {
      response._awaitsContinue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  /** Hands the socket to the program, with the bytes that came after the head. @param {Http.Incoming} request */
  upgrade(request) {
    const { server, socket } = this;
    request._receive({ rawTrailers: [] });
    for (const stop of this.stops) stop();
    connections.delete(socket);
    socket._consumer = undefined;
    socket.readableFlowing = null;
    if (!server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, this.parser.rest())) socket.destroy();
  }

  /** @param {Http.Response} response */
  finish(response) {
    const { server, socket, responses } = this;
    responses.shift();
    if (!response.req._consuming) response.req._dump();
    response.detachSocket(socket);
    tick('http close', () => response._emitClose());
    // A client that goes on past the server's limit gets an answer all the same.
    if (!response.shouldKeepAlive && this.requestCount < (server.maxRequestsPerSocket || Infinity)) socket.destroySoon();
    else if (responses.length > 0) responses[0].assignSocket(socket);
    else if (server.keepAliveTimeout) socket.setTimeout(server.keepAliveTimeout + keepAliveMargin);
  }
}

const Server = callable(class Server extends /** @type {Callable<Http.Server>} */ (net.Server) {
  /** @param {Http.Server} self @param {Http.ServerOptions | Function} [first] @param {Function} [listener] */
  static setUp(self, first, listener) {
    net.Server.call(self, { allowHalfOpen: true });
    const options = (self._options = typeof first === 'function' ? {} : first ?? {});
    if (options.shouldUpgradeCallback) host.stop('node.option', { api: 'http.Server', option: 'shouldUpgradeCallback' });
    const { keepAliveTimeout = 5000, requestTimeout = 300_000, headersTimeout = 60_000 } = options;
    Object.assign(self, { timeout: 0, keepAliveTimeout, requestTimeout, headersTimeout, maxRequestsPerSocket: 0, maxHeadersCount: null });
    for (const given of [first, listener]) if (typeof given === 'function') self.on('request', given);
    self.on('connection', (/** @type {Net.Socket} */ socket) => connections.set(socket, new Connection(self, socket)));
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeIdleConnections() {
    for (const socket of [...this._sockets]) if (connections.get(socket)?.isIdle) socket.destroy();
  }

  closeAllConnections() {
    for (const socket of [...this._sockets]) if (connections.has(socket)) socket.destroy();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  }
});

module.exports = { Server };
