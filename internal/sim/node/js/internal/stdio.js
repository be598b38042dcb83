const { submit } = require('native/loop');

/** Writes complete at once, as they do to files, and on Linux to terminals and pipes. @param {'stdout' | 'stderr'} name */
exports.output = (name) => {
  const { Writable } = require('stream/writable');
  const decoder = new (require('modules/string_decoder').StringDecoder)();
  const stream = new Writable({
    decodeStrings: false,
    /** @param {unknown} chunk @param {string} _encoding @param {Function} done */
    write(chunk, _encoding, done) {
      host.output(name, decoder.write(chunk).replace(/\n$/, ''));
      done();
    },
  });
  const write = stream.write;
  Object.defineProperties(stream, {
    // The real console writes through this method, and the simulated one does not.
    write: {
      get: () => write,
      set() {
        host.stop('node.replaced-write', { stream: name });
      },
    },
    isTTY: { get: () => host.assume('node.no-terminal') },
  });
  for (const method of ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor']) Reflect.set(stream, method, () => host.unmodelled(`process.${name}.${method}`));
  return Object.assign(stream, { fd: name === 'stdout' ? 1 : 2, _isStdio: true });
};

exports.input = () => {
  const { Readable } = require('stream/readable');
  const stream = new Readable({
    read() {
      if (!host.rules.streamsDestroyThemselves) host.stop('coverage.module-not-modelled', { runtime: host.rules.title, name: 'stream' });
      host.assume('node.stdin-is-empty');
      submit('process.stdin', () => stream.push(null), { usual: 0.1, most: 2 });
    },
  });
  return Object.assign(stream, { fd: 0, setRawMode: () => host.unmodelled('process.stdin.setRawMode') });
};
