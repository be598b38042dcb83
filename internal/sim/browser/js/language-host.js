// What the language's own library needs to know of a page.

/** @import { Frame } from 'native/stack' */

/**
 * Reports a misused label of the console's.
 * @param {'count' | 'time' | 'timeLog' | 'timeEnd'} method
 * @param {string} label
 */
function warnOfLabel(method, label) {
  const subject = method === 'count' ? 'Count for' : 'Timer';
  host.print('stderr', `${subject} '${label}' ${method === 'time' ? 'already exists' : 'does not exist'}`);
}

/** What lies under the program's own frames in a stack. @type {Frame[]} */
const runtimeFrames = [];

module.exports = { warnOfLabel, runtimeFrames };
