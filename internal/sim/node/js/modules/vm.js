// Code can run in the program's own context. Another context is not modelled.
const { evaluate } = require('native/reflection');

class Script {
  #code;

  /** @param {string} code */
  constructor(code) {
    this.#code = `${code}`;
  }

  /** @param {{timeout?: number}} [options] */
  runInThisContext(options) {
    if (options?.timeout) host.stop('node.option', { api: 'vm.runInThisContext', option: 'timeout' });
    return evaluate(this.#code);
  }
}
host.guard(Script.prototype, 'vm.Script', 'vm.Script');

const runInThisContext = (/** @type {string} */ code, /** @type {object | undefined} */ options) => new Script(code).runInThisContext(options);

module.exports = host.guard({ Script, runInThisContext }, 'vm', 'vm');
