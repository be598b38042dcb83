// What a client's request and a server's response share.
const { tick } = require('native/loop');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { coded } = require('internal/errors');
const { joined, linesOf, pairsOf, validateHeaderName, validateHeaderValue } = require('http/headers');
const { Stream, defaultMarks, streamError } = require('stream/lifecycle');

/** @param {string} action */
const headersSentError = (action) => coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${action} headers after they are sent to the client`);

/** Sends bytes, with the head before them if it has not left yet. @param {Http.Outgoing} message @param {Uint8Array | string} data @param {Streams.Done} [callback] */
function send(message, data, callback) {
  const head = message._headerSent ? '' : message._header ?? '';
  message._headerSent = true;
  return message._writeRaw(Buffer.concat([bytesOf(head, 'latin1'), bytesOf(data)]), callback);
}

/** @param {Http.Outgoing} message @param {unknown} chunk @param {unknown} encoding @param {Streams.Done | undefined} callback @param {boolean} isLast */
function write(message, chunk, encoding, callback, isLast) {
  if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
  const bytes = bytesOf(chunk, /** @type {string | undefined} */ (encoding), 'chunk');
  if (message.finished || message.destroyed) {
    const error = message.finished ? streamError('ERR_STREAM_WRITE_AFTER_END') : streamError('ERR_STREAM_DESTROYED', 'write');
    const emits = !message.destroyed;
    tick('http write', () => (callback?.(error), emits && !message.closed && message.emit('error', error)));
    return false;
  }
  if (isLast) message._output.length = bytes.length;
  if (!message._header) message._implicitHeader();
  if (!message._hasBody) {
    if (callback) tick('http write', callback);
    return true;
  }
  // The writes of one tick leave together.
  const { socket } = message;
  if (socket && !socket.writableCorked) {
    socket.cork();
    tick('http write', () => socket.uncork());
  }
  const isFramed = message.chunkedEncoding && bytes.length > 0;
  return send(message, isFramed ? Buffer.concat([bytesOf(`${bytes.length.toString(16)}\r\n`), bytes, bytesOf('\r\n')]) : bytes, callback);
}

/** Works out the headers that Node adds by itself. @param {Http.Outgoing} message @param {Http.Headers} given by the program */
function automaticHeaders(message, given) {
  const { length, removed } = message._output;
  /** @type {Record<string, string>} */
  const added = message.sendDate && !given.date ? { Date: new Date().toUTCString() } : {};
  const isFramed = 'content-length' in given || 'transfer-encoding' in given;
  if (given.connection) {
    message.shouldKeepAlive = !/close/i.test(given.connection);
  } else if (!removed.has('connection')) {
    if (message._isServerResponse) message.shouldKeepAlive &&= isFramed || message.useChunkedEncodingByDefault;
    added.Connection = message.shouldKeepAlive ? 'keep-alive' : 'close';
    if (message.shouldKeepAlive && message._keepAliveTimeout && !given['keep-alive']) added['Keep-Alive'] = `timeout=${Math.floor(message._keepAliveTimeout / 1000)}`;
  }
  if (!isFramed && message._hasBody && message.useChunkedEncodingByDefault) {
    if (length !== undefined && !given.trailer && !removed.has('content-length')) added['Content-Length'] = String(length);
    else if (!removed.has('transfer-encoding')) added['Transfer-Encoding'] = 'chunked';
    else message.shouldKeepAlive = false;
  }
  return added;
}

const OutgoingMessage = callable(class OutgoingMessage extends /** @type {Callable<Http.Outgoing>} */ (Stream) {
  /** @param {Http.Outgoing} self */
  static setUp(self) {
    Stream.call(self);
    self._output = { headers: new Map(), removed: new Set(), held: [], trailers: '', corks: 0 };
    Object.assign(self, { socket: null, _header: null, _headerSent: false, _hasBody: true, finished: false, writable: true, writableNeedDrain: false });
    Object.assign(self, { errored: null, destroyed: false, closed: false, sendDate: false });
    Object.assign(self, { chunkedEncoding: false, shouldKeepAlive: true, useChunkedEncodingByDefault: true });
  }

  get headersSent() {
    return Boolean(this._header);
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && this._output.held.length === 0 && !this.socket?.writableLength;
  }

  get writableLength() {
    return this._output.held.reduce((sum, [bytes]) => sum + bytes.length, this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark() {
    return defaultMarks.bytes;
  }

  get writableObjectMode() {
    return false;
  }

  get writableCorked() {
    return this._output.corks;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  /** @param {string} name @param {Http.Value} value */
  setHeader(name, value) {
    if (this._header) throw headersSentError('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this._output.headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {Iterable<[string, Http.Value]>} headers a Map or Headers */
  setHeaders(headers) {
    for (const [name, value] of headers) this[name === 'set-cookie' ? 'appendHeader' : 'setHeader'](name, value);
    return this;
  }

  /** @param {string} name @param {Http.Value} value */
  appendHeader(name, value) {
    if (this._header) throw headersSentError('append');
    const before = this.getHeader(name);
    return this.setHeader(name, before === undefined ? value : [before, value].flat().map(String));
  }

  /** @param {string} name */
  getHeader(name) {
    return this._output.headers.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return this._output.headers.has(name.toLowerCase());
  }

  /** @param {string} name */
  removeHeader(name) {
    if (this._header) throw headersSentError('remove');
    if (name.toLowerCase() === 'date') this.sendDate = false;
    this._output.removed.add(name.toLowerCase());
    this._output.headers.delete(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this._output.headers.keys()];
  }

  getRawHeaderNames() {
    return [...this._output.headers.values()].map(([name]) => name);
  }

  getHeaders() {
    return Object.setPrototypeOf(Object.fromEntries([...this._output.headers].map(([name, [, value]]) => [name, value])), null);
  }

  /** @param {unknown} trailers */
  addTrailers(trailers) {
    this._output.trailers = linesOf(pairsOf(trailers));
  }

  /** @param {string} firstLine @param {[string, Http.Value][]} [fields] */
  _storeHeader(firstLine, fields = [...this._output.headers.values()]) {
    const given = joined(fields.flatMap(([name, value]) => [name, `${value}`]));
    const added = automaticHeaders(this, given);
    this.chunkedEncoding = this._hasBody && /chunked/i.test(given['transfer-encoding'] ?? added['Transfer-Encoding']);
    this._header = `${firstLine}\r\n${linesOf([...fields, ...Object.entries(added)])}\r\n`;
    // The server must see the head in order to ask for the body.
    if (given.expect) send(this, '');
  }

  /** @param {Uint8Array | string} data @param {Streams.Done} [callback] */
  _writeRaw(data, callback) {
    const bytes = bytesOf(data);
    if (this.socket?.destroyed) return false;
    const hasRoom = this.socket?.writable ? this.socket.write(bytes, callback) : this._output.held.push([bytes, callback]) && bytes.length < defaultMarks.bytes;
    this.writableNeedDrain ||= !hasRoom;
    return Boolean(hasRoom);
  }

  /** Sends what was held back. */
  _flush() {
    const { socket } = this;
    if (!socket?.writable) return;
    socket.cork();
    for (const [bytes, callback] of this._output.held.splice(0)) socket.write(bytes, callback);
    socket.uncork();
    if (this.finished) this.emit('prefinish');
    else if (!socket.writableNeedDrain) drain(this);
  }

  /** @param {unknown} chunk @param {string | Streams.Done} [encoding] @param {Streams.Done} [callback] */
  write(chunk, encoding, callback) {
    return typeof encoding === 'function' ? write(this, chunk, undefined, encoding, false) : write(this, chunk, encoding, callback, false);
  }

  /** @param {...unknown} parameters a chunk, its encoding and a callback, each optional */
  end(...parameters) {
    const callback = /** @type {Streams.Done | undefined} */ (parameters.find((parameter) => typeof parameter === 'function'));
    const [chunk, encoding] = parameters.map((parameter) => (parameter === callback ? undefined : parameter));
    if (this.finished) {
      if (chunk) write(this, chunk, encoding, callback, true);
      else if (this.writableFinished) callback?.(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    this.socket?.cork();
    this._output.length = 0;
    if (chunk) write(this, chunk, encoding, undefined, true);
    if (!this._header) this._implicitHeader();
    if (callback) this.once('finish', callback);
    send(this, this.chunkedEncoding ? `0\r\n${this._output.trailers}\r\n` : '', () => this.socket?._hadError || this.emit('finish'));
    while (this.socket?.writableCorked) this.socket.uncork();
    this._output.corks = 0;
    this.finished = true;
    if (this.socket && this._output.held.length === 0) this.emit('prefinish');
    return this;
  }

  cork() {
    this._output.corks++;
    this.socket?.cork();
  }

  uncork() {
    this._output.corks = Math.max(this._output.corks - 1, 0);
    this.socket?.uncork();
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    send(this, '');
  }

  pipe() {
    this.emit('error', streamError('ERR_STREAM_CANNOT_PIPE'));
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    if (this.socket) this.socket.destroy(error);
    else if (this._isServerResponse) this.once('socket', () => this.socket?.destroy(error));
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
    else this.once('socket', () => this.socket?.setTimeout(delay));
    return this;
  }
});
host.guard(OutgoingMessage.prototype, 'http.OutgoingMessage', 'message');

/** Tells a message that its socket has room again. @param {Http.Outgoing | undefined} message */
function drain(message) {
  if (!message?.writableNeedDrain || message.finished) return;
  message.writableNeedDrain = false;
  message.emit('drain');
}

module.exports = { OutgoingMessage, drain, headersSentError };
