// The globals that only a worker has.

const { MessageEvent, fire } = require('event-target');
const { exception } = require('interface');
const workers = require('native/dedicated-workers');
const { transferList } = require('structured-clone');
const { Link, isForThread } = require('thread-link');

// A worker's global is an event target in the same way.
const { Window } = require('window');

const link = new Link((packet) => workers.send(packet, isForThread(packet)), false);
link.connect(0, { receive: (message) => fire(globalThis, new MessageEvent('message', message)), notePeerClosed() {} });

/**
 * @param {unknown} value
 * @param {import('structured-clone').TransferOptions} [options]
 */
function postMessage(value, options) {
  link.post(0, value, transferList(options), ['DedicatedWorkerGlobalScope', 'postMessage']);
}

/** @param {unknown[]} addresses */
function importScripts(...addresses) {
  for (const address of addresses) {
    if (!workers.importScript(`${address}`)) throw exception('NetworkError', `Failed to execute 'importScripts' on 'WorkerGlobalScope': The script at '${address}' failed to load.`);
  }
}

module.exports = {
  WorkerGlobalScope: Window, DedicatedWorkerGlobalScope: Window, name: workers.name, close: workers.close, postMessage, importScripts,
  get location() { return require('navigation').fixedLocation(workers.address); },
  receive: (/** @type {import('thread-link').Packet} */ packet) => link.receive(packet),
};
