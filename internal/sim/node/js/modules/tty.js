const { noteNoTerminal } = require('internal/setting');

/** Packages call its methods on the prototype, to learn about colours. */
class WriteStream {
  constructor() {
    host.unmodelled('tty.WriteStream');
  }

  getColorDepth() {
    noteNoTerminal();
    return 1;
  }

  /** @param {number} [count] */
  hasColors(count) {
    noteNoTerminal();
    return typeof count === 'number' && count <= 2;
  }
}
host.guard(WriteStream.prototype, 'tty.WriteStream', 'tty.WriteStream');

module.exports = host.guard({ WriteStream, isatty: () => (noteNoTerminal(), false) }, 'tty', 'tty');
