const { Buffer } = require('modules/buffer');
const { AbortError, checkCallback } = require('internal/errors');
const { constants } = require('fs/descriptors');
const { operations } = require('fs/operations');
const { runNow, runOnPool } = require('fs/schedule');
const { Dirent, Stats } = require('fs/stats');

const { F_OK, R_OK, W_OK, X_OK } = constants;

/** @type {Record<string, any>} */
const fs = {
  constants, F_OK, R_OK, W_OK, X_OK, Dirent, Stats,
  get promises() {
    return require('modules/fs/promises');
  },
  get ReadStream() {
    return require('fs/streams').ReadStream;
  },
  get WriteStream() {
    return require('fs/streams').WriteStream;
  },
  createReadStream: (/** @type {unknown[]} */ ...parameters) => new fs.ReadStream(...parameters),
  createWriteStream: (/** @type {unknown[]} */ ...parameters) => new fs.WriteStream(...parameters),
  /** @param {unknown} path */
  existsSync(path) {
    try {
      fs.accessSync(path);
      return true;
    } catch {
      return false;
    }
  },
  /** @param {unknown} path @param {(exists: boolean) => void} callback */
  exists(path, callback) {
    checkCallback(callback, 'cb');
    runOnPool('fs.exists', 'callback', operations.access(path), (/** @type {unknown} */ error) => callback(!error));
  },
};

for (const [name, describe] of Object.entries(operations)) {
  fs[`${name}Sync`] = (/** @type {unknown[]} */ ...parameters) => runNow(describe(...parameters));
  fs[name] = (/** @type {any[]} */ ...parameters) => {
    while (parameters.length > 0 && parameters.at(-1) === undefined) parameters.pop();
    const callback = parameters.length > 1 ? parameters.pop() : name === 'close' ? () => {} : undefined;
    checkCallback(callback, 'cb');
    if (name === 'read' && !ArrayBuffer.isView(parameters[1])) parameters.splice(1, 0, parameters[1]?.buffer ?? Buffer.alloc(2 ** 14));
    const signal = parameters.at(-1)?.signal;
    if (signal?.aborted) return void callback(new AbortError(signal));
    return runOnPool(`fs.${name}`, 'callback', describe(...parameters), (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (['read', 'write', 'writev'].includes(name)) callback(error, result ?? 0, parameters[1]);
      else if (result === undefined) callback(error);
      else callback(null, result);
    }, signal);
  };
  Object.defineProperty(fs[name], 'name', { value: name });
}

/** Says what util.promisify makes of a function. @param {string} name @param {(...values: any[]) => unknown} settle */
function promisifyAs(name, settle) {
  fs[name][Symbol.for('nodejs.util.promisify.custom')] = (/** @type {unknown[]} */ ...parameters) => new Promise((resolve, reject) => {
    fs[name](...parameters, (/** @type {unknown[]} */ ...values) => (values[0] instanceof Error ? reject(values[0]) : resolve(settle(...values))));
  });
}
promisifyAs('exists', (exists) => exists);
promisifyAs('read', (_, bytesRead, buffer) => ({ bytesRead, buffer }));
promisifyAs('write', (_, bytesWritten, buffer) => ({ bytesWritten, buffer }));

module.exports = host.guard(fs, 'fs', 'fs');
