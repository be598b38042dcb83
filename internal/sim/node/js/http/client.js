const { tick } = require('native/loop');
const EventEmitter = require('modules/events');
const net = require('modules/net');
const { AbortError, coded } = require('internal/errors');
const { listen } = require('internal/awaited-events');
const { IncomingMessage, OutgoingMessage, resetError } = require('http/messages');
const { Parser } = require('http/parser');

/** Lends sockets to requests, and keeps them for the next. */
class Agent extends EventEmitter {
  /** By host and port. @type {Map<string, {all: Set<any>, free: any[], waiting: any[]}>} */
  #pools = new Map();

  /** @param {{keepAlive?: boolean, maxSockets?: number, timeout?: number}} [options] */
  constructor(options) {
    super();
    this.options = { ...options };
    this.keepAlive = Boolean(options?.keepAlive);
    this.maxSockets = options?.maxSockets || Infinity;
  }

  /** @param {any} request @param {{host: string, port: number}} address */
  _addRequest(request, address) {
    const key = `${address.host}:${address.port}`;
    const pool = this.#pools.get(key) ?? { all: new Set(), free: [], waiting: [] };
    this.#pools.set(key, pool);
    pool.free = pool.free.filter((socket) => !socket.destroyed);
    if (pool.free.length > 0) {
      request.reusedSocket = true;
      return request._use(pool.free.pop().ref());
    }
    if (pool.all.size >= this.maxSockets) return void pool.waiting.push(request);
    const socket = net.connect({ ...address, timeout: this.options.timeout });
    pool.all.add(socket);
    socket.on('error', () => {}).on('timeout', () => pool.free.includes(socket) && socket.destroy());
    socket.on('close', () => {
      pool.all.delete(socket);
      if (pool.waiting.length > 0) this._addRequest(pool.waiting.shift(), address);
    });
    socket.on('free', (/** @type {number} */ idleTime) => {
      if (socket.writable && pool.waiting.length > 0) pool.waiting.shift()._use(socket);
      else if (socket.writable && this.keepAlive && idleTime > 0) pool.free.push(socket.unref().setTimeout(Math.min(idleTime, this.options.timeout ?? 0)));
      else socket.destroy();
    });
    return request._use(socket);
  }

  destroy() {
    for (const pool of this.#pools.values()) for (const socket of pool.all) socket.destroy();
  }
}
host.guard(Agent.prototype, 'http.Agent', 'agent');

const globalAgent = new Agent({ keepAlive: true, timeout: 5000 });

/** @param {any[]} parameters a URL, options and a callback, each optional */
function optionsOf(parameters) {
  let [first] = parameters;
  if (typeof first === 'string') first = new (Reflect.get(globalThis, 'URL'))(first);
  if (!first?.searchParams) return { ...first };
  const { protocol, hostname, port, pathname, search } = first;
  return { protocol, hostname: hostname.replace(/^\[|\]$/g, ''), port, path: pathname + search, ...parameters[1] };
}

class ClientRequest extends OutgoingMessage {
  /** @type {any} */
  res = null;
  aborted = false;
  reusedSocket = false;
  #parser = new Parser(false, (/** @type {any} */ head) => this.method === 'HEAD' || ['204', '304'].includes(head.firstLine[1]));
  /** Each takes a listener off the socket. @type {Function[]} */
  #stops = [];

  /** @param {...any} parameters */
  constructor(...parameters) {
    super();
    const options = optionsOf(parameters);
    if (options.protocol && options.protocol !== 'http:') throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${options.protocol}" not supported. Expected "http:"`);
    if (options.socketPath || options.createConnection || options.lookup) host.unmodelled('an HTTP request that makes its own connection');
    const port = Number(options.port || 80);
    this.agent = options.agent === false ? new Agent() : options.agent ?? globalAgent;
    this.host = options.hostname ?? options.host ?? 'localhost';
    this.method = (options.method ?? 'GET').toUpperCase();
    this.path = options.path || '/';
    this.shouldKeepAlive = this.agent.keepAlive || this.agent.maxSockets < Infinity;
    this.useChunkedEncodingByDefault = !['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'].includes(this.method);
    for (const [name, value] of Object.entries(options.headers ?? {})) this.setHeader(name, value);
    if (!this.hasHeader('host')) this.setHeader('Host', port === 80 ? this.host : `${this.host}:${port}`);
    if (options.auth) this.setHeader('Authorization', `Basic ${require('internal/bytes')(options.auth).toString('base64')}`);
    if (typeof parameters.at(-1) === 'function') this.once('response', parameters.at(-1));
    if (options.timeout) this.setTimeout(options.timeout);
    const abort = () => this.destroy(new AbortError(options.signal));
    if (options.signal?.aborted) abort();
    else options.signal?.addEventListener('abort', abort);
    host.spend(0.1, 4);
    this.agent._addRequest(this, { host: this.host, port });
  }

  _writeHead() {
    this._storeHead(`${this.method} ${this.path} HTTP/1.1`, {});
  }

  /** @param {any} socket */
  _use(socket) {
    tick('http.request', () => {
      if (this.destroyed) {
        socket.destroy();
        if (!this.aborted) this.emit('error', this.errored ?? resetError('socket hang up'));
        return this._emitClose();
      }
      this.socket = socket;
      this.#stops = Object.entries({
        data: (/** @type {Uint8Array} */ bytes) => this.#parse(bytes),
        error: (/** @type {unknown} */ error) => this.#fail(error),
        drain: () => this.finished || this.emit('drain'),
        timeout: () => (this.emit('timeout'), this.res?.emit('timeout')),
        end: () => (this.#hangUp(), this.#parse(null), socket.destroy()),
        close: () => this.#close(),
      }).map(([name, listener]) => listen(socket, name, listener));
      this.emit('socket', socket);
      return this._flush();
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    this.socket._hadError = true;
    this.emit('error', error);
  }

  #hangUp() {
    if (!this.res && !this.socket._hadError) this.#fail(resetError('socket hang up'));
  }

  #close() {
    if (this.res?.readable && !this.res.complete) this.res.destroy(resetError('aborted'));
    this.destroyed = true;
    this.#hangUp();
    this._emitClose();
  }

  /** @param {Uint8Array | null} bytes */
  #parse(bytes) {
    this.#parser.add(bytes);
    for (let part = this.#parser.next(); part; part = this.#parser.next()) {
      if (part.head) this.#begin(part.head);
      else this.res._receive(part);
    }
  }

  /** @param {any} head */
  #begin(head) {
    host.spend(0.05, 2);
    this.res = Object.assign(new IncomingMessage(this.socket, head), { statusCode: Number(head.firstLine[1]), statusMessage: head.firstLine[2], req: this });
    this.shouldKeepAlive &&= head.keepsAlive;
    this.res.on('end', () => {
      if (!this.shouldKeepAlive) return this.socket.writable && this.socket.destroySoon();
      return this.writableFinished ? this.#release() : this.once('finish', () => this.#release());
    });
    if (this.aborted || !this.emit('response', this.res)) this.res._dump();
  }

  /** Hands the socket back, to be closed a second before the server would close it. */
  #release() {
    const seconds = /timeout=(\d+)/.exec(this.res.headers['keep-alive'])?.[1] ?? Infinity;
    for (const stop of this.#stops) stop();
    this.destroyed = true;
    this.res.socket = null;
    tick('http close', () => {
      this._emitClose();
      this.socket.emit('free', Number(seconds) * 1000 - 1000);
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
}
host.guard(ClientRequest.prototype, 'http.ClientRequest', 'request');

module.exports = { Agent, ClientRequest, globalAgent };
