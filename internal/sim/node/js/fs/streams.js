const { Buffer } = require('modules/buffer');
const callable = require('internal/callable');
const { operations, optionsOf, pathOf } = require('fs/operations');
const { runOnPool } = require('fs/schedule');
const { finished } = require('stream/finished');
const { later, streamError } = require('stream/lifecycle');
const { Readable } = require('stream/readable');
const { Writable } = require('stream/writable');

/** @typedef {(error?: any, result?: any) => void} Done */

if (host.model === 'node10') host.unmodelled("Node 10's stream module");
host.spend(0, 4);

/** What a stream keeps out of sight: its API's name, its FileHandle, and a call that is under way. @type {WeakMap<object, {api: string, handle?: any, isBusy?: boolean, afterCall?: Done}>} */
const hidden = new WeakMap();

/** @param {object} stream */
const hiddenOf = (stream) => hidden.get(stream) ?? host.unmodelled('a file stream that was not constructed');

/** @param {any} stream @param {string} api @param {unknown} path @param {any} given @param {string} flags */
function setUpFile(stream, api, path, given, flags) {
  const options = optionsOf(given);
  if (options.fs) host.unmodelled(`the fs option of ${api}`);
  hidden.set(stream, { api, handle: typeof options.fd === 'object' ? options.fd : undefined });
  stream.fd = options.fd?.fd ?? options.fd ?? null;
  if (stream.fd === null) Object.assign(stream, { path: pathOf(path), flags: options.flags ?? flags });
  stream.start = stream.pos = options.start;
  return { ...options, autoDestroy: options.autoClose ?? true };
}

/** Makes a call that the stream's destruction waits for. @param {any} stream @param {import('fs/operations').Operation} operation @param {Done} done @param {Done} [ifDestroyed] */
function call(stream, operation, done, ifDestroyed) {
  const state = hiddenOf(stream);
  state.isBusy = true;
  runOnPool(state.api, 'callback', operation, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
    state.isBusy = false;
    if (!stream.destroyed) return done(error, result);
    ifDestroyed?.(error ?? streamError('ERR_STREAM_DESTROYED', 'write'));
    return state.afterCall?.(error);
  });
}

/** @type {ThisType<any>} */
const fileMethods = {
  /** @param {Done} done */
  _construct(done) {
    if (this.fd !== null) return done();
    return runOnPool(hiddenOf(this).api, 'callback', operations.open(this.path, this.flags), (/** @type {unknown} */ error, /** @type {number} */ descriptor) => {
      if (error) return done(error);
      this.fd = descriptor;
      done();
      this.emit('open', descriptor);
      return this.emit('ready');
    });
  },

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    const state = hiddenOf(this);
    /** @type {Done} */
    const close = (callError) => {
      const descriptor = this.fd;
      /** @type {Done} */
      const closed = (closeError) => done(closeError || error || callError);
      this.fd = null;
      if (descriptor === null) closed();
      else if (state.handle) state.handle.close().then(closed, closed);
      else runOnPool(state.api, 'callback', operations.close(descriptor), closed);
    };
    if (state.isBusy) state.afterCall = close;
    else close();
  },
};

const ReadStream = callable(class ReadStream extends Readable {
  /** @param {any} self @param {unknown} path @param {any} [given] */
  static setUp(self, path, given) {
    const options = setUpFile(self, 'fs.createReadStream', path, given, 'r');
    self.end = options.end ?? Infinity;
    self.bytesRead = 0;
    Readable.call(self, { ...options, highWaterMark: options.highWaterMark ?? 65536 });
  }

  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) return void this.push(null);
    const buffer = Buffer.alloc(size);
    return call(this, operations.read(this.fd, buffer, 0, size, this.pos), (error, count) => {
      if (error) return this.destroy(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      return this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  }

  /** @param {Done} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }

  get pending() {
    return this.fd === null;
  }
});

const WriteStream = callable(class WriteStream extends Writable {
  /** @param {any} self @param {unknown} path @param {any} [given] */
  static setUp(self, path, given) {
    const options = setUpFile(self, 'fs.createWriteStream', path, given, 'w');
    self.bytesWritten = 0;
    Writable.call(self, { ...options, defaultEncoding: options.encoding, decodeStrings: true });
  }

  /** @param {{chunk: Uint8Array}[]} batch @param {Done} done */
  _writev(batch, done) {
    const bytes = Buffer.concat(batch.map((write) => write.chunk));
    call(this, operations.write(this.fd, bytes, { position: this.pos }), (error) => {
      if (!error) this.bytesWritten += bytes.length;
      done(error);
    }, done);
    if (this.pos !== undefined) this.pos += bytes.length;
  }

  /** @param {Done} [callback] */
  close(callback) {
    if (callback && this.closed) return later('close', callback);
    if (callback) this.on('close', callback);
    if (!this._writableState.autoDestroy) this.on('finish', this.destroy);
    return void this.end();
  }

  get pending() {
    return this.fd === null;
  }
});

Object.assign(ReadStream.prototype, fileMethods);
Object.assign(WriteStream.prototype, fileMethods);

module.exports = { ReadStream, WriteStream };
