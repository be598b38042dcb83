const callable = require('internal/callable');
const { construct, exposeState, later, streamError } = require('stream/lifecycle');
const { Readable, setUpReading, startReading } = require('stream/readable');
const { Writable, setUpWriting, startWriting, writingGetters, writingMethods } = require('stream/writable');

/** @typedef {(error?: any, value?: unknown) => void} Done */

const Duplex = callable(class Duplex extends Readable {
  /** @param {any} self @param {any} [given] */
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

for (const name of ['_write', 'write', 'end', 'cork', 'uncork', 'setDefaultEncoding', 'destroy']) Duplex.prototype[name] = Writable.prototype[name];
exposeState(Duplex.prototype, '_writableState', writingGetters);
Duplex.from = () => host.unmodelled('stream.Duplex.from');

/** The callback of a write that waits until the output is read. */
const heldWrite = Symbol('heldWrite');

/** @this {any} @param {Done} [done] */
function flushAndEnd(done) {
  /** @type {Done} */
  const end = (error, last) => {
    if (error) return done ? done(error) : this.destroy(error);
    if (last != null) this.push(last);
    this.push(null);
    return done?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

const Transform = callable(class Transform extends Duplex {
  /** @param {any} self @param {any} [options] */
  static setUp(self, options) {
    Duplex.call(self, options);
    self._readableState.sync = false;
    for (const name of ['transform', 'flush']) if (typeof options?.[name] === 'function') self[`_${name}`] = options[name];
    // A _final of the user's takes the place of the one that flushes.
    self.on('prefinish', () => self._final === flushAndEnd || flushAndEnd.call(self));
  }

  /** @param {...unknown} _parameters */
  _transform(..._parameters) {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  }

  /** @this {any} @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const reading = this._readableState;
    const before = reading.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ output) => {
      if (error) return done(error);
      if (output != null) this.push(output);
      if (reading.ended) return later('write', done);
      if (this._writableState.ended || before === reading.length || reading.length < reading.highWaterMark) return done();
      this[heldWrite] = done;
      return undefined;
    });
  }

  /** @this {any} */
  _read() {
    const done = this[heldWrite];
    this[heldWrite] = undefined;
    done?.();
  }
});
Transform.prototype._final = flushAndEnd;

const PassThrough = callable(class PassThrough extends Transform {
  /** @param {any} self @param {object} [options] */
  static setUp(self, options) {
    Transform.call(self, options);
  }

  /** @param {unknown} chunk @param {string} _encoding @param {Done} done */
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  }
});

module.exports = { Duplex, PassThrough, Transform };
