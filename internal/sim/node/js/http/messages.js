// What requests and responses share, coming in and going out.
const { tick } = require('native/loop');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const { coded } = require('internal/errors');
const { finished } = require('stream/finished');
const { Stream, streamError } = require('stream/lifecycle');
const { Readable } = require('stream/readable');

/** @typedef {(error?: any) => void} Done */

/** @param {string} message */
const resetError = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

class IncomingMessage extends Readable {
  /** @param {any} socket @param {any} [head] */
  constructor(socket, head) {
    super();
    // Nothing is read ahead until the program starts to read.
    this._readableState.readingMore = true;
    Object.assign(this, { socket, httpVersion: head?.version, headers: head?.headers ?? {}, rawHeaders: head?.rawHeaders ?? [], trailers: {} });
    Object.assign(this, { complete: false, aborted: false, url: '', method: null, statusCode: null, statusMessage: null });
  }

  get connection() {
    return this.socket;
  }

  _read() {
    if (!this._isConsumed) this._readableState.readingMore = false;
    this._isConsumed = true;
  }

  /** Takes what the parser found after the head. @param {any} part */
  _receive(part) {
    if (part.isComplete) {
      this.complete = true;
      this.push(null);
    } else if (!this._isDumped) {
      this.push(part.body);
    }
  }

  _dump() {
    this._isDumped = true;
    this.removeAllListeners('data').resume();
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    const finish = () => tick('http close', () => done(this.listenerCount('error') > 0 ? error : undefined));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket?.destroyed === false) finished(this.socket.destroy(error), finish);
    else finish();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  }
}
host.guard(IncomingMessage.prototype, 'http.IncomingMessage', 'message');

/** @param {string} action */
const headersSentError = (action) => coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${action} headers after they are sent to the client`);

/** A subclass has _writeHead, which calls _storeHead. */
class OutgoingMessage extends Stream {
  /** By lower-case name. @type {Map<string, [string, any]>} */
  #headers = new Map();
  /** What was sent before there was a socket. @type {[Uint8Array, Done | undefined][]} */
  #held = [];
  #unsentHead = '';
  #isChunked = false;
  /** @type {number | undefined} */
  #length;
  /** @type {any} */
  socket = null;
  headersSent = false;
  finished = false;
  writable = true;
  writableNeedDrain = false;
  /** @type {unknown} */
  errored = null;
  destroyed = false;
  closed = false;
  shouldKeepAlive = true;
  useChunkedEncodingByDefault = true;
  _hasBody = true;

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && this.#held.length === 0 && !this.socket?.writableLength;
  }

  get connection() {
    return this.socket;
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this.headersSent) throw headersSentError('set');
    if (value === undefined) throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
    this.#headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {string} name */
  getHeader(name) {
    return this.#headers.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return this.#headers.has(name.toLowerCase());
  }

  /** @param {string} name */
  removeHeader(name) {
    if (this.headersSent) throw headersSentError('remove');
    this.#headers.delete(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this.#headers.keys()];
  }

  getHeaders() {
    return Object.setPrototypeOf(Object.fromEntries(this.getHeaderNames().map((name) => [name, this.getHeader(name)])), null);
  }

  /** @param {string} firstLine @param {Record<string, string>} usual headers to add, unless they are set */
  _storeHead(firstLine, usual) {
    const added = { ...usual };
    const isFramed = this.hasHeader('content-length') || this.hasHeader('transfer-encoding');
    if (this.hasHeader('connection')) this.shouldKeepAlive = !/close/i.test(this.getHeader('connection'));
    else if (this._isServerResponse) this.shouldKeepAlive &&= isFramed || this.useChunkedEncodingByDefault;
    added.Connection = this.shouldKeepAlive ? 'keep-alive' : 'close';
    if (this.shouldKeepAlive && this._keepAliveTimeout && !this.hasHeader('connection')) added['Keep-Alive'] = `timeout=${Math.floor(this._keepAliveTimeout / 1000)}`;
    if (!isFramed && this._hasBody && this.useChunkedEncodingByDefault) {
      if (this.#length === undefined) added['Transfer-Encoding'] = 'chunked';
      else added['Content-Length'] = String(this.#length);
    }
    this.#isChunked = this._hasBody && /chunked/i.test(this.getHeader('transfer-encoding') ?? added['Transfer-Encoding']);
    const fields = [...this.#headers.values(), ...Object.entries(added).filter(([name]) => !this.hasHeader(name))];
    this.#unsentHead = [firstLine, ...fields.flatMap(([name, value]) => [value].flat().map((one) => `${name}: ${one}`)), '\r\n'].join('\r\n');
    this.headersSent = true;
  }

  /** @param {Uint8Array | string} data @param {Done} [callback] @returns {boolean} */
  #send(data, callback) {
    const bytes = Buffer.concat([bytesOf(this.#unsentHead, 'latin1'), bytesOf(data)]);
    this.#unsentHead = '';
    if (this.socket?.destroyed) return false;
    if (this.socket?.writable) return this.socket.write(bytes, callback);
    this.#held.push([bytes, callback]);
    return bytes.length < 65536;
  }

  /** Sends what was held back. */
  _flush() {
    this.socket.cork();
    for (const [bytes, callback] of this.#held.splice(0)) this.#send(bytes, callback);
    this.socket.uncork();
  }

  /** @param {unknown} chunk @param {string | undefined} encoding @param {Done | undefined} callback @param {boolean} isLast */
  #write(chunk, encoding, callback, isLast) {
    const bytes = bytesOf(chunk, encoding, 'chunk');
    if (this.finished || this.destroyed) {
      const error = this.finished ? streamError('ERR_STREAM_WRITE_AFTER_END') : streamError('ERR_STREAM_DESTROYED', 'write');
      const emits = !this.destroyed;
      tick('http write', () => (callback?.(error), emits && !this.closed && this.emit('error', error)));
      return false;
    }
    if (isLast) this.#length = bytes.length;
    if (!this.headersSent) this._writeHead();
    if (!this._hasBody) {
      if (callback) tick('http write', callback);
      return true;
    }
    // The writes of one tick leave together.
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      socket.cork();
      tick('http write', () => socket.uncork());
    }
    const isFramed = this.#isChunked && bytes.length > 0;
    return this.#send(isFramed ? Buffer.concat([bytesOf(`${bytes.length.toString(16)}\r\n`), bytes, bytesOf('\r\n')]) : bytes, callback);
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {Done} [callback] */
  write(chunk, encoding, callback) {
    return typeof encoding === 'function' ? this.#write(chunk, undefined, encoding, false) : this.#write(chunk, encoding, callback, false);
  }

  /** @param {...any} parameters a chunk, its encoding and a callback, each optional */
  end(...parameters) {
    const callback = parameters.find((parameter) => typeof parameter === 'function');
    const [chunk, encoding] = parameters.map((parameter) => (parameter === callback ? undefined : parameter));
    if (this.finished) {
      if (chunk) this.#write(chunk, encoding, callback, true);
      else if (this.writableFinished) callback?.(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    this.socket?.cork();
    this.#length = 0;
    if (chunk) this.#write(chunk, encoding, undefined, true);
    if (!this.headersSent) this._writeHead();
    if (callback) this.once('finish', callback);
    this.#send(this.#isChunked ? '0\r\n\r\n' : '', () => this.socket?._hadError || this.emit('finish'));
    while (this.socket?.writableCorked) this.socket.uncork();
    this.finished = true;
    return this;
  }

  flushHeaders() {
    if (!this.headersSent) this._writeHead();
    this.#send('');
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    this.socket?.destroy(error);
    return this;
  }

  _emitClose() {
    if (this.closed) return;
    this.destroyed = this.closed = true;
    this.emit('close');
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (callback) this.once('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(delay));
    return this;
  }
}
host.guard(OutgoingMessage.prototype, 'http.OutgoingMessage', 'message');

module.exports = { IncomingMessage, OutgoingMessage, headersSentError, resetError };
