/** @typedef {{isDirectory: boolean, size: number, inode?: number, isInvented?: boolean}} Entry */

let inodes = 0;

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
  #inode;
  #convert;

  /** @param {Entry} entry @param {{bigint?: boolean}} [options] */
  constructor(entry, options) {
    super(entry);
    if (entry.isInvented) require('internal/invented-bytes').noteInvented();
    this.#inode = entry.inode ??= ++inodes;
    this.#convert = options?.bigint ? BigInt : Number;
    this.size = this.#convert(entry.size);
  }

  // Only the kind and the size of a file are known.
  static {
    /** @param {string} name @param {(stats: Stats) => number | Date} make */
    const invent = (name, make) => Object.defineProperty(this.prototype, name, {
      /** @this {Stats} */
      get() {
        host.assume('node.invented-file-facts');
        const value = make(this);
        return typeof value === 'number' ? this.#convert(value) : value;
      },
    });
    const longAgo = Date.UTC(2025, 0, 1);
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
      invent(name, () => new Date(longAgo));
      invent(`${name}Ms`, () => longAgo);
    }
    for (const [name, value] of Object.entries({ dev: 1, nlink: 1, uid: 1000, gid: 1000, rdev: 0, blksize: 4096 })) invent(name, () => value);
    invent('ino', (stats) => stats.#inode);
    invent('mode', (stats) => (stats.isDirectory() ? 0o40755 : 0o100644));
    invent('blocks', (stats) => 8 * Math.ceil(Number(stats.size) / 4096));
  }
}

class Dirent extends Kind {
  /** @param {Entry} entry @param {string} name @param {string} parentPath */
  constructor(entry, name, parentPath) {
    super(entry);
    this.name = name;
    if (host.rules.direntHasParentPath) this.parentPath = parentPath;
  }
}

module.exports = { Dirent, Stats };
