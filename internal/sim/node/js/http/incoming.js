// A request that a server reads, or a response that a client reads.
const { tick } = require('native/loop');
const callable = require('internal/callable');
const { distinct, joined } = require('http/headers');
const { finished } = require('stream/finished');
const { Readable } = require('stream/readable');

/** @param {string} message */
const resetError = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

const IncomingMessage = callable(class IncomingMessage extends /** @type {Callable<Http.Incoming>} */ (Readable) {
  /** @param {Http.Incoming} self @param {Net.Socket} socket */
  static setUp(self, socket) {
    Readable.call(self);
    // Nothing is read ahead until the program starts to read.
    self._readableState.readingMore = true;
    Object.assign(self, { socket, client: socket, httpVersion: null, headers: {}, rawHeaders: [], trailers: {}, rawTrailers: [], upgrade: null });
    Object.assign(self, { complete: false, aborted: false, url: '', method: null, statusCode: null, statusMessage: null, _consuming: false, _dumped: false });
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get headersDistinct() {
    return distinct(this.rawHeaders);
  }

  get trailersDistinct() {
    return distinct(this.rawTrailers);
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
  }

  /** Takes what the parser found after the head. @param {Http.Part} part */
  _receive({ body, rawTrailers }) {
    if (rawTrailers) {
      Object.assign(this, { complete: true, rawTrailers, trailers: joined(rawTrailers) });
      this.push(null);
    } else if (!this._dumped) {
      this.push(body);
    }
  }

  _dump() {
    this._dumped = true;
    this.removeAllListeners('data').resume();
  }

  /** @param {unknown} error @param {Streams.Done} done */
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
    this.socket?.setTimeout(delay);
    return this;
  }
});
host.guard(IncomingMessage.prototype, 'http.IncomingMessage', 'message');

/** Gives a new message what the parser found. @param {Http.Incoming} message @param {Http.Head} head */
function withHead(message, { version, headers, rawHeaders, upgrades }) {
  const [httpVersionMajor, httpVersionMinor] = version.split('.').map(Number);
  return Object.assign(message, { httpVersion: version, httpVersionMajor, httpVersionMinor, headers, rawHeaders, upgrade: upgrades });
}

module.exports = { IncomingMessage, resetError, withHead };
