// Each write is a trip to the thread pool, and so is each further buffer of output that it fills.
const { table } = require('native/constants');
const { submit } = require('native/loop');
const { crc32 } = require('native/zlib');
const { Buffer } = require('modules/buffer');
const bytesOf = require('internal/bytes');
const callable = require('internal/callable');
const { checkInteger, checkType, coded, outOfRange } = require('internal/errors');
const { markInvented } = require('internal/invented-bytes');
const { Transform } = require('stream/duplex');
const { finished } = require('stream/finished');
const { later } = require('stream/lifecycle');
const { compressor, decompressor } = require('zlib/codecs');

/** @typedef {import('zlib/codecs').Then} Then */
/** @typedef {import('native/zlib').Format | 'detect'} Format */
/** @typedef {Streams.Options & {level?: number, chunkSize?: number, finishFlush?: number, maxOutputLength?: number, info?: boolean, dictionary?: object}} Options */
/** @typedef {Streams.Transform & {_engine: Engine, bytesWritten: number, close(callback?: Streams.Done): void}} Zlib */

host.spend(0.3, 4);

const constants = table('zlib');

/** @param {number | undefined} flag @param {Then} usual @returns {Then} */
function thenOf(flag, usual) {
  if (flag === undefined) return usual;
  return flag === constants.Z_FINISH ? 'finish' : flag === constants.Z_NO_FLUSH ? 'wait' : 'flush';
}

/** The empty chunks that stand for a flush. @type {WeakMap<object, Then>} */
const flushes = new WeakMap();

/** What a stream keeps out of sight. The synchronous functions use it alone. */
class Engine {
  /** Only a program that sees the single chunks can tell how they are cut. */
  showsChunks = false;
  /** Goes on with output that waits for a reader. @type {(() => void) | undefined} */
  resume;

  /** @param {boolean} packs @param {Format} format @param {Options} [options] */
  constructor(packs, format, { level = -1, chunkSize = 16384, flush, finishFlush, maxOutputLength = Infinity, dictionary, info } = {}) {
    if (dictionary || info) host.stop('node.option', { api: 'zlib', option: info ? 'info' : 'dictionary' });
    if (chunkSize < constants.Z_MIN_CHUNK) throw outOfRange('options.chunkSize', `>= ${constants.Z_MIN_CHUNK}`, chunkSize);
    checkInteger(level, 'options.level', -1, 9);
    const onLargeInput = () => this.showsChunks && host.assume('node.compressed-chunks');
    this.codec = packs && format !== 'detect' ? compressor(format, level, onLargeInput) : decompressor(format);
    this.packs = packs;
    this.room = this.chunkSize = chunkSize;
    this.maxOutputLength = maxOutputLength;
    this.afterWrite = thenOf(typeof flush === 'number' ? flush : undefined, 'wait');
    this.afterEnd = thenOf(finishFlush, 'finish');
  }

  /** Milliseconds for a number of plain bytes. @param {number} size */
  timeOf(size) {
    const usual = size / (this.packs ? 5e4 : 5e5);
    return { least: usual / 10, usual: 0.1 + usual, most: 1 + 4 * usual };
  }

  /** @param {Bytes} output */
  present(output) {
    return this.packs ? markInvented(output) : output;
  }

  /** @param {number} length */
  checkLength(length) {
    return length > this.maxOutputLength ? coded(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${this.maxOutputLength} bytes`) : undefined;
  }
}

/** @param {Zlib} stream @param {Bytes} chunk @param {Then} then @param {Streams.Done} done */
function work(stream, chunk, then, done) {
  const engine = stream._engine;
  const { output, error, hasSurplus } = engine.codec(chunk, then);
  /** @param {Bytes} rest @param {number} size */
  const trip = (rest, size) => submit('zlib', () => {
    if (stream.destroyed) return done();
    const piece = rest.subarray(0, engine.room);
    const isFull = (engine.room -= piece.length) === 0;
    if (isFull) engine.room = engine.chunkSize;
    if (error && !isFull) return void stream.destroy(error);
    const isWanted = piece.length === 0 || stream.push(engine.present(piece));
    const goOn = () => trip(rest.subarray(piece.length), engine.chunkSize);
    if (isFull && !stream.destroyed) return isWanted ? goOn() : void (engine.resume = goOn);
    stream.bytesWritten += chunk.length;
    if (hasSurplus) stream.push(null);
    return done();
  }, { ...engine.timeOf(size), usesPool: true });
  trip(output, engine.packs ? chunk.length : Math.min(output.length, engine.room));
}

const ZlibBase = callable(class ZlibBase extends /** @type {Callable<Zlib>} */ (Transform) {
  /** @param {Zlib} self @param {Engine} engine @param {Options} [options] */
  static setUp(self, engine, options) {
    Transform.call(self, { ...options, encoding: undefined, objectMode: false, flush: undefined });
    Object.defineProperty(self, '_engine', { value: engine });
    self.bytesWritten = 0;
  }

  /** @param {Streams.Chunk} chunk @param {string} _encoding @param {Streams.Done} done */
  _transform(chunk, _encoding, done) {
    const bytes = /** @type {Bytes} */ (chunk);
    const isLast = this.writableEnded && this.writableLength === bytes.length;
    work(this, bytes, isLast ? this._engine.afterEnd : flushes.get(bytes) ?? this._engine.afterWrite, done);
  }

  /** @param {Streams.Done} done */
  _flush(done) {
    this._transform(Buffer.alloc(0), '', done);
  }

  /** So 'finish' does not wait for the last output. @param {Streams.Done} done */
  _final(done) {
    done();
  }

  /** @param {number} size */
  _read(size) {
    const { resume } = this._engine;
    this._engine.resume = undefined;
    resume?.();
    super._read(size);
  }

  /** @param {number | Streams.Done} [kind] @param {Streams.Done} [callback] @returns {void} */
  flush(kind, callback) {
    if (typeof kind === 'function') return this.flush(undefined, kind);
    if (this.writableEnded) return callback && void (this.writableFinished ? later('flush', callback) : this.once('end', callback));
    const marker = Buffer.alloc(0);
    flushes.set(marker, thenOf(kind, 'flush'));
    return void this.write(marker, '', callback);
  }

  /** @param {Streams.Done} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }
});
for (const name of ['params', 'reset', '_processChunk']) Reflect.set(ZlibBase.prototype, name, () => host.unmodelled(`zlib.Zlib.${name}`));

/** @param {unknown} data */
const inputOf = (data) => (data instanceof ArrayBuffer ? Buffer.from(data) : bytesOf(data, '', 'buffer'));

/** @param {Engine} engine @param {unknown} data */
function convertNow(engine, data) {
  const input = inputOf(data);
  const { output, error = engine.checkLength(output.length) } = engine.codec(input, engine.afterEnd);
  const { least, most } = engine.timeOf(Math.max(input.length, output.length));
  host.spend(least, most);
  if (error) throw error;
  return engine.present(output);
}

/** @param {Engine} engine @param {unknown} data @param {Function} callback */
function convert(engine, data, callback) {
  checkType(callback, 'function', 'callback');
  const stream = new ZlibBase(engine);
  /** @type {Bytes[]} */
  const pieces = [];
  stream.on('data', (/** @type {Bytes} */ piece) => pieces.push(piece)).on('error', callback).on('end', () => {
    const output = Buffer.concat(pieces);
    const error = engine.checkLength(output.length);
    stream.close();
    if (error) callback(error);
    else callback(null, output);
  }).end(inputOf(data));
}

/** @type {Record<string, unknown>} */
const zlib = { constants, crc32: (/** @type {unknown} */ data, start = 0) => crc32(bytesOf(data), start) };
for (const [name, value] of Object.entries(constants)) if (name.startsWith('Z_')) Object.defineProperty(zlib, name, { value });

/** @type {Record<string, [packs: boolean, format: Format]>} */
const kinds = {
  Gzip: [true, 'gzip'], Deflate: [true, 'deflate'], DeflateRaw: [true, 'raw'],
  Gunzip: [false, 'gzip'], Inflate: [false, 'deflate'], InflateRaw: [false, 'raw'], Unzip: [false, 'detect'],
};
for (const [name, kind] of Object.entries(kinds)) {
  const Class = callable(Object.defineProperty(class extends ZlibBase {
    /** @param {Zlib} self @param {Options} [options] */
    static setUp(self, options) {
      ZlibBase.call(self, Object.assign(new Engine(...kind, options ?? {}), { showsChunks: true }), options);
    }
  }, 'name', { value: name }));
  const verb = name[0].toLowerCase() + name.slice(1);
  zlib[name] = Class;
  zlib[`create${name}`] = (/** @type {Options} */ options) => new Class(options);
  zlib[`${verb}Sync`] = (/** @type {unknown} */ data, /** @type {Options} */ options) => convertNow(new Engine(...kind, options ?? {}), data);
  zlib[verb] = (/** @type {unknown} */ data, /** @type {Options | Function} */ options, /** @type {Function} */ callback) =>
    (typeof options === 'function' ? convert(new Engine(...kind), data, options) : convert(new Engine(...kind, options ?? {}), data, callback));
}

module.exports = host.guard(zlib, 'zlib', 'zlib');
