// Signals that the process sends to itself. One from outside needs somebody to send it.
const { table } = require('native/constants');
const { process } = require('native/globals');
const { dieBy, submit } = require('native/loop');
const { coded } = require('internal/errors');

const numbers = table('signals');
/** Without a listener these do nothing, and those of the second list suspend or debug the process. */
const ignored = ['SIGCHLD', 'SIGCONT', 'SIGPIPE', 'SIGURG', 'SIGWINCH', 'SIGXFSZ'];
const notModelled = ['SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU', 'SIGUSR1'];

/** Sees a listener being added to the process. @param {string} name */
function watch(name) {
  if (name === 'SIGKILL' || name === 'SIGSTOP') {
    throw Object.assign(new Error('uv_signal_start EINVAL'), { errno: -22, code: 'EINVAL', syscall: 'uv_signal_start' });
  }
  host.outside();
}

/** @param {string | number} signal */
function raise(signal) {
  if (signal === 0) return;
  const name = Object.keys(numbers).find((known) => known === signal || numbers[known] === signal);
  if (!name) throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  // libuv looks at its signal pipe last in the poll phase, and a listener does not keep the loop alive.
  if (process.listenerCount(name) > 0) submit(name, () => process.emit(name, name, numbers[name]), { isUnreferenced: true, rank: 2e9 });
  else if (notModelled.includes(name)) host.stop('node.unheard-signal', { name });
  else if (!ignored.includes(name)) dieBy(name);
}

module.exports = { raise, watch };
