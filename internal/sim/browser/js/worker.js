// Worker, as the page that starts one sees it.

const { Event, EventTarget, MessageEvent, defineHandlers, fire } = require('event-target');
const { expose } = require('interface');
const workers = require('native/dedicated-workers');
const { transferList } = require('structured-clone');
const { Link, isForThread } = require('thread-link');

class Worker extends EventTarget {
  #link;
  #thread;
  #isTerminated = false;

  /**
   * @param {unknown} address
   * @param {{type?: string, name?: unknown}} [options]
   */
  constructor(address, options) {
    super();
    /** @type {import('thread-link').Packet[] | undefined} */
    let early = [];
    const send = (/** @type {import('thread-link').Packet} */ packet) => (early ? early.push(packet) : this.#thread.send(packet, isForThread(packet)));
    this.#link = new Link(send, true);
    this.#link.connect(0, { receive: (message) => this.#isTerminated || fire(this, new MessageEvent('message', message)), notePeerClosed() {} });
    this.#thread = workers.start(`${address}`, {
      name: `${options?.name ?? ''}`,
      isModule: options?.type === 'module',
      receive: (packet) => this.#link.receive(packet),
      fetched: (isFound) => {
        if (!isFound) return void fire(this, new Event('error'));
        const waiting = early;
        early = undefined;
        waiting?.forEach(send);
      },
      failed: (description, lineno, colno) => {
        const { ErrorEvent } = require('window-events');
        return !this.#isTerminated && fire(this, new ErrorEvent('error', { cancelable: true, message: `Uncaught ${description}`, error: null, lineno, colno, filename: `${address}` }));
      },
    });
  }

  /**
   * @param {unknown} value
   * @param {import('structured-clone').TransferOptions} [options]
   */
  postMessage(value, options) { this.#link.post(0, value, transferList(options), ['Worker', 'postMessage']); }

  terminate() {
    this.#isTerminated = true;
    this.#thread.terminate();
  }
}

defineHandlers(Worker.prototype, ['message', 'error']);

module.exports = expose({ Worker });
