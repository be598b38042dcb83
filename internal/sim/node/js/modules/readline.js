// Reading lines from a stream. Editing them in a terminal is not modelled.
const EventEmitter = require('modules/events');
const { StringDecoder } = require('modules/string_decoder');
const { listen, on } = require('internal/awaited-events');
const { coded } = require('internal/errors');

/** @typedef {{input: Streams.Readable, output?: Streams.Destination, terminal?: boolean, prompt?: string}} Options */

class Interface extends EventEmitter {
  #decoder = new StringDecoder();
  #rest = '';
  #endedInReturn = false;
  #prompt;
  /** @type {Function | undefined} */
  #answer;
  /** @type {unknown} */
  #lines;
  closed = false;
  paused = false;
  terminal = false;
  line = '';

  /** @param {Options | Streams.Readable} given @param {Streams.Destination} [output] */
  constructor(given, output) {
    super();
    /** @type {Options} */
    const options = 'input' in given ? given : { input: given, output };
    if (options.terminal) host.stop('node.terminal-readline');
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? '> ';
    const stops = [
      listen(this.input, 'error', (/** @type {unknown} */ error) => this.emit('error', error)),
      listen(this.input, 'data', (/** @type {unknown} */ chunk) => this.write(chunk)),
      listen(this.input, 'end', () => {
        if (this.#rest) this.emit('line', this.#rest);
        this.close();
      }),
    ];
    this.once('close', () => stops.forEach((stop) => stop()));
    this.input.resume();
  }

  /** @param {unknown} chunk */
  write(chunk) {
    const text = this.#decoder.write(chunk);
    const lines = (this.#rest + (this.#endedInReturn ? text.replace(/^\n/, '') : text)).split(/\r\n|[\r\n\u2028\u2029]/);
    this.#endedInReturn = text.endsWith('\r');
    this.#rest = lines.pop() ?? '';
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  /** @param {string} query @param {Function | {signal?: Events.Signal}} [options] @param {Function} [callback] */
  question(query, options, callback) {
    if (this.closed) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
    if (typeof options === 'object' && options?.signal) host.stop('node.option', { api: 'readline.question', option: 'signal' });
    this.#answer ??= typeof options === 'function' ? options : callback;
    this.resume().output?.write(query);
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.resume().output?.write(this.#prompt);
  }

  pause() {
    return this.#setPaused(true, 'pause');
  }

  resume() {
    return this.#setPaused(false, 'resume');
  }

  /** @param {boolean} paused @param {'pause' | 'resume'} action */
  #setPaused(paused, action) {
    if (this.paused === paused) return this;
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator]() {
    return (this.#lines ??= on(this, 'line', { close: ['close'] }, true));
  }
}
require('internal/disposal').onDispose(Interface.prototype, (lines) => lines.close());
host.guard(Interface.prototype, 'readline.Interface', 'readline.Interface');

module.exports = host.guard({
  Interface,
  /** @param {Options} options @param {Streams.Destination} [output] */
  createInterface: (options, output) => new Interface(options, output),
  get promises() {
    return require('modules/readline/promises');
  },
}, 'readline', 'readline');
