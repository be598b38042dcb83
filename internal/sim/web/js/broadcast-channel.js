// BroadcastChannel. A message goes to every other open channel of its name, oldest first, in all threads.

const { EventTarget, defineHandlers } = require('event-target');
const { expose, errors, include } = require('interface');
const { deserialize, serialize } = require('structured-clone');

/** @import { Serialized } from 'structured-clone' */

const ports = require('web-host').ports();

/** @type {Map<BroadcastChannel, import('port-end').End>} */
const open = new Map();

/** Tells the other threads, once there are any. */
const threads = { send: /** @type {((name: string, message: Serialized) => void) | undefined} */ (undefined) };

/**
 * @param {string} name
 * @param {Serialized} message
 * @param {BroadcastChannel} [sender]
 */
function deliver(name, message, sender) {
  for (const [channel, end] of open) if (channel !== sender && channel.name === name) end.receive({ data: deserialize(message, []), ports: [] });
}

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {unknown} name */
  constructor(name) {
    if (arguments.length === 0) throw errors().missingArguments(['BroadcastChannel'], ['name'], 0);
    super();
    this.#name = `${name}`;
    open.set(this, ports.openBroadcast(this));
  }

  get name() { return this.#name; }

  /** @param {unknown} value */
  postMessage(value) {
    if (!open.has(this)) throw errors().channelClosed();
    const message = serialize(value, [], ['BroadcastChannel', 'postMessage']);
    deliver(this.#name, message, this);
    threads.send?.(this.#name, message);
  }

  close() {
    open.get(this)?.close();
    open.delete(this);
  }
}

defineHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
include(BroadcastChannel, { prototype: ports.broadcastMembers });
expose({ BroadcastChannel });

module.exports = { BroadcastChannel, deliver, threads };
