const readline = require('modules/readline');

class Interface extends readline.Interface {
  /** @param {string} query @param {object} [options] */
  question(query, options) {
    return new Promise((resolve) => super.question(query, options, resolve));
  }
}

const createInterface = (/** @type {Streams.Readable} */ options, /** @type {Streams.Destination} */ output) => new Interface(options, output);

module.exports = host.guard({ Interface, createInterface }, 'readline/promises', 'readline/promises');
