const { parent } = require('native/threads');
const { MessageChannel, MessagePort } = require('message-channel');
const { endOf } = require('port-end');
const { environmentData } = require('worker/ports');

const inside = parent && require('worker/inside');

module.exports = host.guard(require('internal/lazily')({
  MessageChannel,
  MessagePort,
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  isInternalThread: false,
  isMainThread: !parent,
  parentPort: inside ? inside.parentPort : null,
  threadId: parent?.id ?? 0,
  workerData: inside ? inside.workerData : null,
  getEnvironmentData: (/** @type {unknown} */ key) => environmentData.get(key),
  setEnvironmentData: (/** @type {unknown} */ key, /** @type {unknown} */ value) => void environmentData.set(key, value),
  markAsUncloneable: (/** @type {object} */ value) => void (Object(value) === value && require('structured-clone').marked.add(value)),
  /** @param {object} port */
  receiveMessageOnPort(port) {
    require('native/threads').takeMail();
    const message = endOf(port).queue.shift();
    return message && { message: message.data };
  },
}, {
  BroadcastChannel: () => require('broadcast-channel').BroadcastChannel,
  Worker: () => require('worker/outside').Worker,
}), 'worker_threads', 'worker_threads');
