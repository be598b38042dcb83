// What the language's own library needs to know of Node.

/** @import { Frame } from 'native/stack' */

/**
 * Reports a misused label of the console's, as a process warning on a later tick.
 * @param {'count' | 'time' | 'timeLog' | 'timeEnd'} method
 * @param {string} label
 */
function warnOfLabel(method, label) {
  const warnings = { count: `Count for '${label}' does not exist`, time: `Label '${label}' already exists for console.time()` };
  require('native/globals').process.emitWarning(method === 'count' || method === 'time' ? warnings[method] : `No such label '${label}' for console.${method}()`);
}

/** What lies under the program's own frames in a stack. @type {Frame[]} */
const runtimeFrames = [['Module._compile', 'node:internal/modules/cjs/loader', 1, 1, false]];

module.exports = { warnOfLabel, runtimeFrames };
