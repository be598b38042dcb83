const { tick } = require('native/loop');

/** @param {'stdout' | 'stderr'} name */
exports.output = (name) => host.guard({
  /** @param {unknown} chunk @param {...unknown} rest */
  write(chunk, ...rest) {
    host.output(name, String(chunk).replace(/\n$/, ''));
    if (typeof rest.at(-1) === 'function') tick(`process.${name}.write`, rest.at(-1));
    return true;
  },
}, 'process.stdout', `process.${name}`);
exports.input = () => host.unmodelled('process.stdin');
