/** @typedef {{isDirectory: boolean, size: number}} Entry */

class Kind {
  #isDirectory;

  /** @param {Entry} entry */
  constructor(entry) {
    this.#isDirectory = entry.isDirectory;
  }

  isDirectory() {
    return this.#isDirectory;
  }

  isFile() {
    return !this.#isDirectory;
  }
}

for (const name of ['isSymbolicLink', 'isBlockDevice', 'isCharacterDevice', 'isFIFO', 'isSocket']) {
  Object.defineProperty(Kind.prototype, name, { value: () => false });
}

class Stats extends Kind {
  /** @param {Entry} entry */
  constructor(entry) {
    super(entry);
    this.size = entry.size;
  }
}

/** Only the kind and the size of a file are known. @param {string} name @param {(stats: Stats) => unknown} make */
function invent(name, make) {
  Object.defineProperty(Stats.prototype, name, {
    get() {
      host.assume('node.invented-file-facts');
      return make(this);
    },
  });
}

const longAgo = Date.UTC(2025, 0, 1);
for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
  invent(name, () => new Date(longAgo));
  invent(`${name}Ms`, () => longAgo);
}
for (const [name, value] of Object.entries({ dev: 1, ino: 1, nlink: 1, uid: 1000, gid: 1000, rdev: 0, blksize: 4096 })) invent(name, () => value);
invent('mode', (stats) => (stats.isDirectory() ? 0o40755 : 0o100644));
invent('blocks', (stats) => 8 * Math.ceil(stats.size / 4096));

class Dirent extends Kind {
  /** @param {Entry} entry @param {string} name @param {string} parentPath */
  constructor(entry, name, parentPath) {
    super(entry);
    this.name = name;
    if (host.rules.direntHasParentPath) this.parentPath = parentPath;
  }
}

module.exports = { Dirent, Stats };
