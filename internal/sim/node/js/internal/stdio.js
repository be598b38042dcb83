// process.stdout, stderr and stdin.
const output = require('native/output');
const { submit } = require('native/loop');
const { StringDecoder } = require('modules/string_decoder');
const { noteNoTerminal } = require('internal/setting');
const { Writable } = require('stream/writable');

/** @typedef {'stdout' | 'stderr'} Name */
/** @typedef {[text: string, place: number]} Piece One write, and the program's call that made it. */

/** The console call whose text is on its way through `write`. @type {number | undefined} */
let consolePlace;

/** Defines members that only a terminal has, and that a program may set. @param {object} holder @param {string[]} names */
function defineTerminalFacts(holder, names) {
  for (const name of names) {
    Object.defineProperty(holder, name, {
      configurable: true,
      get: noteNoTerminal,
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true, enumerable: true });
      },
    });
  }
}

class OutputStream extends Writable {
  /** The place of each write that has not been delivered. @type {number[]} */
  #places = [];
  #decoder = new StringDecoder();
  #deliver;

  /** @param {(pieces: Piece[], done: Streams.Done) => void} deliver */
  constructor(deliver) {
    super({ decodeStrings: false });
    this.#deliver = deliver;
    this._isStdio = true;
    this.readable = false;
  }

  /** @param {[unknown, (string | Streams.Done)?, Streams.Done?]} parameters */
  write(...parameters) {
    if (typeof parameters[0] === 'string' || ArrayBuffer.isView(parameters[0])) this.#places.push(consolePlace ?? output.place());
    return super.write(...parameters);
  }

  /** @param {Omit<Streams.Write, 'callback'>[]} batch @param {Streams.Done} done */
  _writev(batch, done) {
    this.#deliver(batch.map(({ chunk }) => [this.#decoder.write(chunk), this.#places.shift() ?? output.place()]), done);
  }
}
for (const method of ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor']) Reflect.set(OutputStream.prototype, method, () => host.unmodelled(`process.stdout.${method}`));
defineTerminalFacts(OutputStream.prototype, ['isTTY', 'columns', 'rows']);
host.guard(OutputStream.prototype, 'process.stdout', 'process.stdout');

/** @type {Partial<Record<Name, OutputStream>>} */
const streams = {};

/** Delivers a thread's output, if this is not the main one. @type {((name: Name, pieces: Piece[], done: Streams.Done) => void) | undefined} */
let forward;

/** Writes complete at once, as they do to files, and on Linux to terminals and pipes. @param {Name} name */
const streamOf = (name) => (streams[name] ??= Object.assign(new OutputStream((pieces, done) => {
  if (forward) return forward(name, pieces, done);
  for (const [text, place] of pieces) output.record(name, text.replace(/\n$/, ''), place);
  return done();
}), { fd: name === 'stdout' ? 1 : 2 }));

/** Writes as the console does, through whatever the program has made of the stream. @param {Name} name @param {Piece} piece */
function writeAt(name, [text, place]) {
  const outer = consolePlace;
  consolePlace = place;
  try {
    streamOf(name).write(text, () => {});
  } catch {
    // The console ignores a stream's errors.
  } finally {
    consolePlace = outer;
  }
}

const { write } = OutputStream.prototype;

// The console's own way is quicker, and gives the same while the stream is as it was made.
output.divert((name, text) => {
  const stream = streams[name];
  const isReplaced = stream !== undefined && stream.write !== write;
  if (!forward && !isReplaced && !stream?.writableCorked) return false;
  // What the program swallows has been reached all the same.
  if (isReplaced) host.outside();
  writeAt(name, [`${text}\n`, output.place()]);
  return true;
});

function input() {
  const { Readable } = require('stream/readable');
  const stream = new Readable({
    read() {
      if (!host.rules.streamsDestroyThemselves) host.stop('coverage.module-not-modelled', { runtime: host.rules.title, name: 'stream' });
      host.assume('node.stdin-is-empty');
      submit('process.stdin', () => stream.push(null), { usual: 0.1, most: 2 });
    },
  });
  defineTerminalFacts(stream, ['isTTY']);
  for (const method of ['ref', 'setRawMode', 'unref']) Reflect.set(stream, method, () => host.unmodelled(`process.stdin.${method}`));
  return host.guard(Object.assign(stream, { fd: 0 }), 'process.stdin', 'process.stdin');
}

module.exports = { forwardOutput: (/** @type {NonNullable<typeof forward>} */ deliver) => void (forward = deliver), input, output: streamOf, writeAt };
