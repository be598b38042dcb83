// What fs.opendir gives. The entries come from the system 32 at a time.
const { tick } = require('native/loop');
const { onAsyncDispose, onDispose } = require('internal/disposal');
const { coded } = require('internal/errors');
const { runNow, runOnPool } = require('fs/schedule');

const batchSize = 32;

class Dir {
  /** @type {unknown[]} */
  #batch = [];
  #unread;
  #isClosed = false;

  /** @param {string} path @param {unknown[]} entries */
  constructor(path, entries) {
    if (entries.length > 1) host.assume('node.directory-order');
    this.path = path;
    this.#unread = entries;
  }

  #checkOpen() {
    if (this.#isClosed) throw coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  #nextBatch() {
    return { end: () => (this.#batch = this.#unread.splice(0, batchSize)).shift() ?? null };
  }

  readSync() {
    this.#checkOpen();
    return this.#batch.shift() ?? runNow(this.#nextBatch());
  }

  /** @param {Streams.Done} [callback] @returns {Promise<unknown> | void} */
  read(callback) {
    if (!callback) return new Promise((resolve) => this.read((_, entry) => resolve(entry)));
    this.#checkOpen();
    return this.#batch.length > 0 ? tick('dir.read', callback, null, this.#batch.shift()) : runOnPool('dir.read', 'callback', this.#nextBatch(), callback);
  }

  closeSync() {
    this.#checkOpen();
    this.#isClosed = true;
  }

  /** @param {Streams.Done} [callback] @returns {Promise<unknown> | void} */
  close(callback) {
    if (!callback) return new Promise((resolve) => this.close(() => resolve(undefined)));
    this.closeSync();
    return runOnPool('dir.close', 'callback', { end() {} }, (error) => callback(error));
  }

  async *[Symbol.asyncIterator]() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  static {
    onDispose(this.prototype, (directory) => directory.#isClosed || directory.closeSync());
    onAsyncDispose(this.prototype, (directory) => (directory.#isClosed ? undefined : directory.close() ?? undefined));
  }
}
host.guard(Dir.prototype, 'fs.Dir', 'fs.Dir');

module.exports = { Dir };
