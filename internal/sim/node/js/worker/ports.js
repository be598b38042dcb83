// The two ports between a thread and its parent. Node's own comes first when both have messages.
const { internal } = require('interface');
const { MessagePort } = require('message-channel');
const { endOf } = require('port-end');

/** @typedef {Events.Emitter & {postMessage(value: unknown, transferred?: unknown[]): void, ref(): void, unref(): void, close(): void}} Port */
/**
 * What passes over Node's own port.
 * @typedef {['online'] | ['error', unknown, object] | ['exit', number] | ['output', 'stdout' | 'stderr', import('internal/stdio').Piece[]] | ['taken', 'stdout' | 'stderr']} Notice
 */

/** @param {InstanceType<typeof import('thread-link').Link>} link @param {number} channel @param {string} api */
function openPort(link, channel, api) {
  const port = new MessagePort(internal);
  const end = Object.assign(endOf(port), { api });
  end.peer = link.connect(channel, end);
  return /** @type {Port} */ (/** @type {unknown} */ (port));
}

/** @param {InstanceType<typeof import('thread-link').Link>} link */
const openPorts = (link) => ({ notices: openPort(link, -1, 'Worker'), messages: openPort(link, 0, 'postMessage') });

/** What setEnvironmentData has stored. A new thread starts with a copy. @type {Map<unknown, unknown>} */
const environmentData = new Map();

module.exports = { environmentData, openPorts };
