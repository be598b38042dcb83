const EventEmitter = require('modules/events');
const { AbortError } = require('internal/errors');
const { constants } = require('fs/descriptors');
const { bufferOf, describe, signalOf } = require('fs/operations');
const { runOnPool } = require('fs/schedule');

// Node loads this module when it is first asked for.
host.spend(1, 5);

/** @param {string} api @param {string} name @param {unknown[]} parameters @param {(result: number) => unknown} [shape] */
const start = (api, name, parameters, shape = (result) => result) => new Promise((resolve, reject) => {
  const signal = signalOf(parameters);
  if (signal?.aborted) throw new AbortError(signal);
  runOnPool(api, 'promise', describe(name, parameters), (error, result) => {
    if (error) reject(error);
    else resolve(shape(result));
  }, signal);
});

class FileHandle extends EventEmitter {
  /** @type {Set<Promise<unknown>>} */
  #underWay = new Set();
  /** @type {Promise<unknown> | undefined} */
  #closing;

  /** @param {number} descriptor */
  constructor(descriptor) {
    super();
    this.fd = descriptor;
  }

  /** @param {string} method @param {string} name @param {unknown[]} parameters @param {(result: number) => unknown} [shape] */
  #start(method, name, parameters, shape) {
    if (this.fd === -1) return Promise.reject(Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name }));
    const result = start(`filehandle.${method}`, name, [this.fd, ...parameters], shape).finally(() => this.#underWay.delete(result));
    this.#underWay.add(result);
    return result;
  }

  /** @param {...unknown} parameters */
  read(...parameters) {
    if (!ArrayBuffer.isView(parameters[0])) parameters.unshift(bufferOf(parameters[0]));
    return this.#start('read', 'read', parameters, (bytesRead) => ({ __proto__: null, bytesRead, buffer: parameters[0] }));
  }

  /** @param {...unknown} parameters */
  write(...parameters) {
    return this.#start('write', 'write', parameters, (bytesWritten) => ({ __proto__: null, bytesWritten, buffer: parameters[0] }));
  }

  /** It waits for what is under way on the file. */
  close() {
    if (this.fd === -1) return Promise.resolve();
    const close = () => {
      const descriptor = this.fd;
      this.fd = -1;
      return start('filehandle.close', 'close', [descriptor]);
    };
    if (!this.#closing) {
      this.#closing = this.#underWay.size > 0 ? Promise.allSettled(this.#underWay).then(close) : close();
      this.emit('close');
    }
    return this.#closing;
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return new (require('fs/streams').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return new (require('fs/streams').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return require('modules/readline').createInterface({ input: this.createReadStream(options) });
  }

  static {
    const names = {
      readFile: 'readFile', writeFile: 'writeFile', appendFile: 'appendFile', stat: 'fstat', truncate: 'ftruncate', sync: 'fsync', datasync: 'fdatasync',
      chmod: 'fchmod', chown: 'fchown', utimes: 'futimes',
    };
    for (const [method, name] of Object.entries(names)) {
      /** @this {FileHandle} @param {...unknown} parameters */
      const call = function (...parameters) {
        return this.#start(method, name, parameters);
      };
      Reflect.set(this.prototype, method, call);
    }
    for (const method of ['readv', 'writev', 'readableWebStream']) Reflect.set(this.prototype, method, () => host.unmodelled(`filehandle.${method}`));
    require('internal/disposal').onAsyncDispose(this.prototype, (handle) => handle.close());
  }
}

/** @type {Record<string, unknown>} */
const promises = {
  constants,
  open: (/** @type {unknown[]} */ ...parameters) => start('fs.promises.open', 'open', parameters, (descriptor) => new FileHandle(descriptor)),
};
for (const name of `access appendFile chmod chown copyFile lchown lstat lutimes mkdir mkdtemp opendir readFile readdir realpath rename rm rmdir stat
  truncate unlink utimes writeFile`.split(/\s+/)) {
  promises[name] = (/** @type {unknown[]} */ ...parameters) => start(`fs.promises.${name}`, name, parameters);
}
if (!host.rules.removesTrees) delete promises.rm;

module.exports = host.guard(promises, 'fs/promises', 'fs.promises');
