// What passes between two threads: their own messages, those of the ports that one has handed to the
// other, and broadcasts. The host carries each packet across, in order, and gives it to receive.

const broadcast = require('broadcast-channel');
const { internal } = require('interface');
const { MessagePort } = require('message-channel');
const { endOf } = require('port-end');
const { deserialize, serialize } = require('structured-clone');

/** @import { Call } from 'host-parts' */
/** @import { Message, Peer } from 'port-end' */
/** @import { Serialized } from 'structured-clone' */

/** @typedef {[value: Serialized, channels: (number | null)[]]} Packed Each transferred port has become a channel. */
/** @typedef {['message', number, Packed] | ['close', number] | ['broadcast', string, Serialized]} Packet */

/** @type {Link[]} */
const links = [];

class Link {
  /**
   * Where the messages of each channel go on this side.
   * @type {Map<number, Peer>}
   */
  #receivers = new Map();
  /**
   * The packets that have come for a channel before the message that carries its port has been read.
   * @type {Packet[]}
   */
  #early = [];
  #lastChannel;
  #send;

  /**
   * @param {(packet: Packet) => void} send
   * @param {boolean} isParent The two sides number their channels apart.
   */
  constructor(send, isParent) {
    this.#send = send;
    this.#lastChannel = Number(isParent);
    links.push(this);
  }

  /**
   * Gives the peer that stands for the other side of a channel. Channel 0 is the threads' own.
   * @param {number} channel
   * @param {Peer} receiver
   * @returns {Peer}
   */
  connect(channel, receiver) {
    this.#receivers.set(channel, receiver);
    for (const packet of this.#early.splice(0)) this.receive(packet);
    return {
      receive: ({ data, ports }) => this.post(channel, data, ports, ['MessagePort', 'postMessage']),
      notePeerClosed: () => this.#send(['close', channel]),
    };
  }

  /**
   * @param {number} channel
   * @param {unknown} value
   * @param {unknown[]} transferred
   * @param {Call} call
   */
  post(channel, value, transferred, call) {
    /** @type {(() => void)[]} */
    const afterwards = [];
    this.#send(['message', channel, this.pack(value, transferred, call, afterwards)]);
    for (const forward of afterwards) forward();
  }

  /**
   * @param {unknown} value
   * @param {unknown[]} transferred
   * @param {Call} call
   * @param {(() => void)[]} afterwards Gets what sends on the messages that wait in a transferred port.
   * @returns {Packed}
   */
  pack(value, transferred, call, afterwards) {
    return [serialize(value, transferred, call), transferred.map((item) => {
      if (!(item instanceof MessagePort)) return item instanceof ArrayBuffer ? null : host.stop('web.transfer');
      const [end, channel] = [endOf(item), (this.#lastChannel += 2)];
      const remote = (end.peer.peer = this.connect(channel, end.peer));
      afterwards.push(() => end.leave().forEach(remote.receive));
      return channel;
    })];
  }

  /**
   * @param {Packed} packed
   * @returns {Message}
   */
  unpack([value, channels]) {
    const ports = channels.map((channel) => {
      if (channel === null) return null;
      const port = new MessagePort(internal);
      endOf(port).peer = this.connect(channel, endOf(port));
      return port;
    });
    return { data: deserialize(value, ports), ports: ports.filter(Boolean) };
  }

  /** @param {Packet} packet */
  receive(packet) {
    if (packet[0] === 'broadcast') {
      broadcast.deliver(packet[1], packet[2]);
      for (const other of links) if (other !== this) other.#send(packet);
    } else if (!this.#receivers.has(packet[1])) {
      this.#early.push(packet);
    } else if (packet[0] === 'close') {
      this.#receivers.get(packet[1])?.notePeerClosed();
    } else {
      this.#receivers.get(packet[1])?.receive(this.unpack(packet[2]));
    }
  }

  static {
    broadcast.threads.send = (name, message) => links.forEach((link) => link.#send(['broadcast', name, message]));
  }
}

/** @param {Packet} packet */
const isForThread = ([kind, channel]) => kind === 'message' && channel === 0;

module.exports = { Link, isForThread };
