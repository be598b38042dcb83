const { Buffer } = require('modules/buffer');
const callable = require('internal/callable');
const { operations, optionsOf, pathOf } = require('fs/operations');
const { runOnPool } = require('fs/schedule');
const { finished } = require('stream/finished');
const { later, streamError } = require('stream/lifecycle');
const { Readable } = require('stream/readable');
const { Writable } = require('stream/writable');

/** @typedef {{fd: number | null, path?: string, flags?: string, start?: number, pos?: number}} FileFields */
/** @typedef {Streams.Managed & FileFields} FileStream */
/** @typedef {Streams.Readable & FileFields & {end: number, bytesRead: number}} Reader */
/** @typedef {Streams.Writable & FileFields & {bytesWritten: number}} Writer */
/** @typedef {{fd: number, close(): Promise<unknown>}} Handle */
/** @typedef {Streams.Options & {fs?: object, fd?: number | Handle, flags?: string, start?: number, end?: number, autoClose?: boolean}} Options */

if (!host.rules.streamsDestroyThemselves) host.stop('coverage.module-not-modelled', { runtime: host.rules.title, name: 'stream' });
host.spend(0, 4);

/** What a stream keeps out of sight: its API's name, its FileHandle, and a call that is under way. @type {WeakMap<object, {api: string, handle?: Handle, isBusy?: boolean, afterCall?: Streams.Done}>} */
const hidden = new WeakMap();

/** @param {object} stream */
const hiddenOf = (stream) => hidden.get(stream) ?? host.stop('node.unconstructed-file-stream');

/** @param {FileStream} stream @param {string} api @param {unknown} path @param {Options | string | undefined} given @param {string} flags */
function setUpFile(stream, api, path, given, flags) {
  const options = /** @type {Options} */ (/** @type {unknown} */ (optionsOf(given)));
  if (options.fs) host.stop('node.option', { api, option: 'fs' });
  hidden.set(stream, { api, handle: typeof options.fd === 'object' ? options.fd : undefined });
  stream.fd = (typeof options.fd === 'object' ? options.fd?.fd : options.fd) ?? null;
  if (stream.fd === null) Object.assign(stream, { path: pathOf(path), flags: options.flags ?? flags });
  stream.start = stream.pos = options.start;
  return { ...options, autoDestroy: options.autoClose ?? true };
}

/** Makes a call that the stream's destruction waits for. @param {FileStream} stream @param {import('fs/operations').Operation} operation @param {(error: unknown, count: number) => void} done @param {Streams.Done} [ifDestroyed] */
function call(stream, operation, done, ifDestroyed) {
  const state = hiddenOf(stream);
  state.isBusy = true;
  runOnPool(state.api, 'callback', operation, (error, result) => {
    state.isBusy = false;
    if (!stream.destroyed) return done(error, result);
    ifDestroyed?.(error ?? streamError('ERR_STREAM_DESTROYED', 'write'));
    return state.afterCall?.(error);
  });
}

/** @type {ThisType<FileStream> & Record<string, Function>} */
const fileMethods = {
  /** @param {Streams.Done} done */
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

  /** @param {unknown} error @param {Streams.Done} done */
  _destroy(error, done) {
    const state = hiddenOf(this);
    /** @type {Streams.Done} */
    const close = (callError) => {
      const descriptor = this.fd;
      /** @type {Streams.Done} */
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

const ReadStream = callable(class ReadStream extends /** @type {Callable<Reader>} */ (Readable) {
  /** @param {Reader} self @param {unknown} path @param {Options} [given] */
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
    return call(this, operations.read(Number(this.fd), buffer, 0, size, this.pos), (error, count) => {
      if (error) return this.destroy(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      return this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  }

  /** @param {Streams.Done} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }

  get pending() {
    return this.fd === null;
  }
});

const WriteStream = callable(class WriteStream extends /** @type {Callable<Writer>} */ (Writable) {
  /** @param {Writer} self @param {unknown} path @param {Options} [given] */
  static setUp(self, path, given) {
    const options = setUpFile(self, 'fs.createWriteStream', path, given, 'w');
    self.bytesWritten = 0;
    Writable.call(self, { ...options, defaultEncoding: options.encoding, decodeStrings: true });
  }

  /** @param {{chunk: Streams.Chunk}[]} batch @param {Streams.Done} done */
  _writev(batch, done) {
    const bytes = Buffer.concat(batch.map((write) => /** @type {Bytes} */ (write.chunk)));
    call(this, operations.write(Number(this.fd), bytes, { position: this.pos }), (error) => {
      if (!error) this.bytesWritten += bytes.length;
      done(error);
    }, done);
    if (this.pos !== undefined) this.pos += bytes.length;
  }

  /** @param {Streams.Done} [callback] */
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
Object.assign(WriteStream.prototype, fileMethods, { destroySoon: WriteStream.prototype.end });
host.guard(ReadStream.prototype, 'fs.ReadStream', 'fs.ReadStream');
host.guard(WriteStream.prototype, 'fs.WriteStream', 'fs.WriteStream');

module.exports = { ReadStream, WriteStream };
