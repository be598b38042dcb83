// A thread's side of the link to its parent. It is loaded before the thread's file.
const { environment } = require('native/loop');
const threads = require('native/threads');
const { forwardOutput } = require('internal/stdio');
const { Link } = require('thread-link');
const { environmentData, openPorts } = require('worker/ports');

const parent = /** @type {NonNullable<typeof threads.parent>} */ (threads.parent);
const link = new Link(parent.send, false);
const { notices, messages } = openPorts(link);
const [workerData, variables, inherited, parameters] = /** @type {[unknown, object, Map<unknown, unknown>, string[]]} */ (link.unpack(parent.setUp).data);
Object.assign(environment, variables);
for (const [key, value] of inherited) environmentData.set(key, value);
Object.defineProperty(require('process-members'), 'argv', { value: ['node', ...parameters], writable: true });

/** The parent prints a thread's output, and each write waits until the one before has been taken. @type {Map<string, Streams.Done>} */
const untaken = new Map();
let isExiting = false;

/** @param {string} name */
function release(name) {
  const done = untaken.get(name);
  untaken.delete(name);
  if (untaken.size === 0) notices.unref();
  done?.();
}

forwardOutput((name, pieces, done) => {
  notices.postMessage(['output', name, pieces]);
  if (isExiting) return done();
  untaken.set(name, done);
  return notices.ref();
});
notices.on('message', (/** @type {['taken', string]} */ [, name]) => release(name)).unref();
notices.postMessage(['online']);

/** The host calls this as the thread ends. @param {number} code @param {[error?: unknown]} failure */
function exit(code, ...failure) {
  isExiting = true;
  for (const name of [...untaken.keys()]) release(name);
  // A clone keeps neither an error's own properties nor a name that is not the language's.
  for (const error of failure) notices.postMessage(['error', error, error instanceof Error ? plainMembers(error) : {}]);
  host.spend(0.5, 10);
  notices.postMessage(['exit', code]);
}

/** @param {Error} error */
const plainMembers = (error) => Object.fromEntries(Object.entries(error).filter(([, value]) => Object(value) !== value));

module.exports = { exit, parentPort: messages, receive: (/** @type {import('thread-link').Packet} */ packet) => link.receive(packet), workerData };
