// Runs the operations of js/fs/operations.js, at once or on the thread pool.
const { submit } = require('native/loop');
const { absolute } = require('fs/tree');
const { AbortError } = require('internal/errors');

/** @typedef {import('fs/operations').Operation} Operation */

/** Milliseconds for one system call on the pool, and what a change and each written megabyte add. */
const perCall = { usual: 0.05, most: 0.5 };
const perChange = { usual: 0.02, most: 1.5 };
const perMegabyte = { usual: 0.7, most: 5 };

/** The calls that change no file, descriptor or stream. */
const readers = /^fs\.(promises\.)?(readFile|readdir|readlink|realpath|l?stat|access|exists)$/;

/** The operations under way, by absolute path. @type {Map<string, Set<Operation>>} */
const underWay = new Map();

/** @param {Operation} operation @param {number} calls @param {'usual' | 'most'} bound */
const timeOf = ({ changes, bytes = 0 }, calls, bound) => calls * perCall[bound] + (changes ? perChange[bound] : 0) + (bytes / 2 ** 20) * perMegabyte[bound];

/** What one operation sees of another on the same file depends on the threads. @param {Operation} operation @returns {Set<Operation>} */
function noteOverlap(operation) {
  if (!operation.path) return new Set();
  const path = absolute(operation.path);
  const others = underWay.get(path) ?? new Set();
  underWay.set(path, others);
  for (const other of others) {
    if ((other.changes || operation.changes) && !(other.changes === 'appends' && operation.changes === 'appends')) {
      host.assume('node.overlapping-operations', { path: operation.path });
    }
  }
  return others;
}

/** @param {Operation} operation */
function runNow(operation) {
  noteOverlap(operation);
  host.spend(0.003, timeOf(operation, 1, 'most'));
  operation.begin?.('sync');
  return operation.end();
}

/**
 * @param {string} api @param {'callback' | 'promise'} form @param {Operation} operation
 * @param {(error: unknown, result: never) => void} callback gets what the operation gives @param {Events.Signal} [signal]
 */
function runOnPool(api, form, operation, callback, signal) {
  const others = noteOverlap(operation).add(operation);
  let steps = 1;
  /** @type {unknown} */
  let failure = null;
  try {
    steps = operation.begin?.(form) ?? 1;
  } catch (error) {
    failure = error;
  }
  submit(api, () => {
    others.delete(operation);
    let result;
    try {
      if (!failure && signal?.aborted) failure = new AbortError(signal);
      if (!failure) result = operation.end();
    } catch (error) {
      failure = error;
    }
    // A system error is made with no JavaScript on the stack. The promise API may add frames, but not for rm.
    const hasFrames = form === 'promise' && host.rules.promiseErrorsHaveFrames && api !== 'fs.promises.rm';
    if (failure instanceof Error && 'errno' in failure && !hasFrames) failure.stack = `${failure}`;
    callback(failure, /** @type {never} */ (result));
  }, { steps, onlyReads: readers.test(api), usesPool: true, usual: timeOf(operation, steps, 'usual'), most: timeOf(operation, steps, 'most') });
}

module.exports = { runNow, runOnPool };
