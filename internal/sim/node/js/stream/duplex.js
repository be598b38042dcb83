const callable = require('internal/callable');
const { adoptMethods, construct, exposeState, later, streamError } = require('stream/lifecycle');
const { Readable, setUpReading, startReading } = require('stream/readable');
const { Writable, setUpWriting, startWriting, writingGetters, writingMethods } = require('stream/writable');

const Duplex = callable(class Duplex extends Readable {
  /** @param {Streams.Duplex} self @param {Streams.Options} [given] */
  static setUp(self, given) {
    const options = given ?? {};
    setUpReading(self, options, true);
    setUpWriting(self, options, true);
    self.allowHalfOpen = options.allowHalfOpen !== false;
    if (options.readable === false) Object.assign(self._readableState, { readable: false, ended: true, endEmitted: true });
    if (options.writable === false) Object.assign(self._writableState, { writable: false, ending: true, ended: true, finished: true });
    construct(self, options, ['read', ...writingMethods], () => {
      startReading(self);
      startWriting(self);
    });
  }
});

for (const name of ['_write', 'write', 'end', 'cork', 'uncork', 'setDefaultEncoding', 'destroy']) {
  Reflect.set(Duplex.prototype, name, Reflect.get(Writable.prototype, name));
}
exposeState(Duplex.prototype, '_writableState', writingGetters);
for (const name of ['fromWeb', 'toWeb']) Reflect.set(Duplex, name, () => host.unmodelled(`stream.Duplex.${name}`));
Object.assign(Duplex, { from: (/** @type {unknown} */ body) => require('stream/compose').duplexFrom(body) });

/** The callback of a write that waits until the output is read. */
const heldWrite = Symbol('heldWrite');

/** @this {Streams.Transform} @param {Streams.Done} [done] */
function flushAndEnd(done) {
  /** @type {Streams.Done} */
  const end = (error, last) => {
    if (error) return done ? done(error) : void this.destroy(error);
    if (last != null) this.push(last);
    this.push(null);
    return done?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

const Transform = callable(class Transform extends /** @type {Callable<Streams.Transform & {[heldWrite]?: Streams.Done}>} */ (Duplex) {
  /** @param {Streams.Transform} self @param {Streams.Options} [options] */
  static setUp(self, options) {
    Duplex.call(self, options);
    self._readableState.sync = false;
    adoptMethods(self, options ?? {}, ['transform', 'flush']);
    // A _final of the user's takes the place of the one that flushes.
    self.on('prefinish', () => self._final === flushAndEnd || flushAndEnd.call(self));
  }

  /** @param {Streams.Chunk} _chunk @param {string} _encoding @param {Streams.Done} _done */
  _transform(_chunk, _encoding, _done) {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  }

  /** @param {Streams.Chunk} chunk @param {string} encoding @param {Streams.Done} done */
  _write(chunk, encoding, done) {
    const reading = this._readableState;
    const before = reading.length;
    this._transform(chunk, encoding, (error, output) => {
      if (error) return done(error);
      if (output != null) this.push(output);
      if (reading.ended) return later('write', done);
      if (this._writableState.ended || before === reading.length || reading.length < reading.highWaterMark) return done();
      this[heldWrite] = done;
      return undefined;
    });
  }

  _read() {
    const done = this[heldWrite];
    this[heldWrite] = undefined;
    done?.();
  }
});
Transform.prototype._final = flushAndEnd;

const PassThrough = callable(class PassThrough extends Transform {
  /** @param {Streams.Transform} self @param {object} [options] */
  static setUp(self, options) {
    Transform.call(self, options);
  }

  /** @param {unknown} chunk @param {string} _encoding @param {Streams.Done} done */
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  }
});

module.exports = { Duplex, PassThrough, Transform };
