const { AbortError, checkCallback } = require('internal/errors');
const { constants } = require('fs/descriptors');
const { bufferOf, describe, operations, signalOf } = require('fs/operations');
const { runNow, runOnPool } = require('fs/schedule');
const { Dirent, Stats } = require('fs/stats');

const { F_OK, R_OK, W_OK, X_OK } = constants;

const fs = {
  constants, F_OK, R_OK, W_OK, X_OK, Dirent, Stats,
  // Only macOS has these.
  lchmod: undefined,
  lchmodSync: undefined,
  createReadStream: (/** @type {unknown} */ path, /** @type {object} */ options) => new (require('fs/streams').ReadStream)(path, options),
  createWriteStream: (/** @type {unknown} */ path, /** @type {object} */ options) => new (require('fs/streams').WriteStream)(path, options),
  /** @param {unknown} path */
  existsSync(path) {
    try {
      runNow(operations.access(path));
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

const functions = /** @type {Record<string, Function>} */ (/** @type {object} */ (fs));

for (const name of Object.keys(operations)) {
  functions[`${name}Sync`] = (/** @type {unknown[]} */ ...parameters) => runNow(describe(name, parameters));
  functions[name] = (/** @type {unknown[]} */ ...parameters) => {
    while (parameters.length > 0 && parameters.at(-1) === undefined) parameters.pop();
    const callback = /** @type {Function} */ (parameters.length > 1 ? parameters.pop() : name === 'close' ? () => {} : undefined);
    checkCallback(callback, 'cb');
    if (name === 'read' && !ArrayBuffer.isView(parameters[1])) parameters.splice(1, 0, bufferOf(parameters[1]));
    const signal = signalOf(parameters);
    if (signal?.aborted) return void callback(new AbortError(signal));
    return runOnPool(`fs.${name}`, 'callback', describe(name, parameters), (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (['read', 'write', 'writev'].includes(name)) callback(error, result ?? 0, parameters[1]);
      else if (result === undefined) callback(error);
      else callback(null, result);
    }, signal);
  };
  for (const form of [name, `${name}Sync`]) Object.defineProperty(functions[form], 'name', { value: form });
}

Object.assign(functions.realpathSync, { native: functions.realpathSync });
Object.assign(functions.realpath, {
  /** @param {unknown} path @param {...unknown} rest */
  native: (path, ...rest) => runOnPool('fs.realpath', 'callback', { end: operations.realpath(path).end }, /** @type {Streams.Done} */ (rest.at(-1))),
});
require('internal/lazily')(fs, {
  promises: () => require('modules/fs/promises'),
  ReadStream: () => require('fs/streams').ReadStream,
  WriteStream: () => require('fs/streams').WriteStream,
  Dir: () => require('fs/directory').Dir,
});

/** Says what util.promisify makes of a function. @param {string} name @param {(...values: unknown[]) => unknown} settle */
function promisifyAs(name, settle) {
  const promisified = (/** @type {unknown[]} */ ...parameters) => new Promise((resolve, reject) => {
    functions[name](...parameters, (/** @type {unknown[]} */ ...values) => (values[0] instanceof Error ? reject(values[0]) : resolve(settle(...values))));
  });
  Object.defineProperty(functions[name], Symbol.for('nodejs.util.promisify.custom'), { value: promisified });
}
promisifyAs('exists', (exists) => exists);
promisifyAs('read', (_, bytesRead, buffer) => ({ bytesRead, buffer }));
promisifyAs('write', (_, bytesWritten, buffer) => ({ bytesWritten, buffer }));

module.exports = host.guard(fs, 'fs', 'fs');
