// A server's response.
const callable = require('internal/callable');
const { coded } = require('internal/errors');
const { linesOf, pairsOf, validateHeaderName, validateHeaderValue } = require('http/headers');
const { OutgoingMessage, headersSentError } = require('http/outgoing');

const statusText = require('native/constants').table('statuses');

/** @this {Net.Socket} */
function closeResponse() {
  this._httpMessage?._emitClose();
}

const ServerResponse = callable(class ServerResponse extends /** @type {Callable<Http.Response>} */ (OutgoingMessage) {
  /** @param {Http.Response} self @param {Http.Incoming} request */
  static setUp(self, request) {
    OutgoingMessage.call(self);
    Object.assign(self, { req: request, sendDate: true, _isServerResponse: true, _hasBody: request.method !== 'HEAD' });
    self.useChunkedEncodingByDefault = request.httpVersion !== '1.0';
  }

  /** @param {Net.Socket} socket */
  assignSocket(socket) {
    [this.socket, socket._httpMessage] = [socket, this];
    socket.on('close', closeResponse);
    this.emit('socket', socket);
    this._flush();
  }

  /** @param {Net.Socket} socket */
  detachSocket(socket) {
    socket.removeListener('close', closeResponse);
    this.socket = socket._httpMessage = null;
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  /** @param {number} status @param {...unknown} rest a message and headers, each optional */
  writeHead(status, ...rest) {
    if (this._header) throw headersSentError('write');
    if (!(status >= 100 && status <= 999)) throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    this.statusCode = Math.trunc(status);
    this.statusMessage = typeof rest[0] === 'string' ? rest[0] : this.statusMessage || statusText[this.statusCode] || 'unknown';
    const given = typeof rest[0] === 'string' ? rest[1] : rest[1] ?? rest[0];
    const fields = pairsOf(given);
    for (const [name, value] of fields) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
    // Headers that come only here are sent without being kept for getHeader.
    const merges = this._output.headers.size > 0;
    if (merges) for (const [name] of fields) this._output.headers.delete(name.toLowerCase());
    if (merges) for (const [name, value] of fields) this.appendHeader(name, value);
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    if (this._awaitsContinue) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${this.statusCode} ${this.statusMessage}`, merges ? undefined : fields);
    return this;
  }

  /** @param {Streams.Done} [callback] */
  writeContinue(callback) {
    this._awaitsContinue = false;
    this._writeRaw('HTTP/1.1 100 Continue\r\n\r\n', callback);
  }

  /** @param {Streams.Done} [callback] */
  writeProcessing(callback) {
    this._writeRaw('HTTP/1.1 102 Processing\r\n\r\n', callback);
  }

  /** @param {{link?: string | string[]}} hints @param {Streams.Done} [callback] */
  writeEarlyHints({ link, ...others }, callback) {
    if (link?.length) this._writeRaw(`HTTP/1.1 103 Early Hints\r\n${linesOf([['Link', [link].flat().join(', ')], ...pairsOf(others)])}\r\n`, callback);
  }
});
Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined, writeHeader: ServerResponse.prototype.writeHead });

module.exports = { ServerResponse, statusText };
