// Reading lines from a stream. Editing them in a terminal is not modelled.
const EventEmitter = require('modules/events');
const { StringDecoder } = require('modules/string_decoder');
const { listen, on } = require('internal/awaited-events');
const { coded } = require('internal/errors');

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

  /** @param {any} given @param {unknown} [output] */
  constructor(given, output) {
    super();
    const options = given?.input ? given : { input: given, output };
    if (options.terminal) host.unmodelled('readline on a terminal');
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? '> ';
    const stops = [
      listen(this.input, 'error', (error) => this.emit('error', error)),
      listen(this.input, 'data', (chunk) => this.write(chunk)),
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

  /** @param {string} query @param {...any} rest perhaps options, then a callback */
  question(query, ...rest) {
    if (this.closed) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
    if (rest[0]?.signal) host.unmodelled('readline.question with a signal');
    this.#answer ??= rest.at(-1);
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

  /** @param {boolean} paused @param {string} action */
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
host.guard(Interface.prototype, 'readline.Interface', 'readline.Interface');

module.exports = host.guard({
  Interface,
  /** @param {unknown} options @param {unknown} [output] */
  createInterface: (options, output) => new Interface(options, output),
  get promises() {
    return require('modules/readline/promises');
  },
}, 'readline', 'readline');
