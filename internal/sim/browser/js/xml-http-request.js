const { Event, EventTarget, defineHandlers, fire, sendNow } = require('event-target');
const { expose, defineConstants, exception } = require('interface');
const tasks = require('native/tasks');
const { answer, pageAddress } = require('network');
const { ProgressEvent } = require('window-events');

/** @import { Send } from 'dom/types' */

const api = 'XMLHttpRequest';
const states = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

class XMLHttpRequest extends EventTarget {
  #state = states.UNSENT;
  #url = '';
  #isAsynchronous = true;
  /**
   * Stands for the transfer that is under way, so that its tasks can tell when it has been given up.
   * @type {object | undefined}
   */
  #transfer;
  /** @type {ReturnType<typeof answer> | undefined} */
  #answer;
  /** @type {{value: unknown} | undefined} */
  #parsed;

  responseType = '';
  timeout = 0;
  withCredentials = false;

  get readyState() { return this.#state; }
  get status() { return this.#answer?.status ?? 0; }
  get statusText() { return this.#answer?.statusText ?? ''; }
  get responseURL() { return this.#answer ? this.#url : ''; }

  get responseText() {
    if (!/^(text)?$/.test(this.responseType)) throw exception('InvalidStateError', "The value is only accessible if the object's 'responseType' is '' or 'text'.");
    return this.#text();
  }

  get response() {
    if (/^(text)?$/.test(this.responseType)) return this.#text();
    if (this.#state !== states.DONE || !this.#answer) return null;
    if (this.responseType === 'arraybuffer') return this.#answer.bytes.buffer;
    if (this.responseType === 'blob') return (this.#parsed ??= { value: new (require('blob').Blob)([this.#answer.bytes], this.#answer) }).value;
    if (this.responseType !== 'json') host.stop('browser.response-type', { type: this.responseType });
    try {
      return (this.#parsed ??= { value: JSON.parse(this.#text()) }).value;
    } catch {
      return null;
    }
  }

  /**
   * @param {unknown} _method
   * @param {unknown} url
   * @param {unknown[]} rest
   */
  open(_method, url, ...rest) {
    const address = require('url').URL.parse(`${url}`, pageAddress);
    if (!address) throw exception('SyntaxError', "Failed to execute 'open' on 'XMLHttpRequest': Invalid URL");
    this.#forget();
    this.#url = address.href;
    this.#isAsynchronous = rest.length === 0 || Boolean(rest[0]);
    if (this.#state !== states.OPENED) this.#enter(states.OPENED, sendNow);
  }

  setRequestHeader() { this.#checkOpened('setRequestHeader'); }

  /** @param {unknown} name */
  getResponseHeader(name) {
    if (this.#answer && `${name}`.toLowerCase() !== 'content-type') host.stop('browser.response-header', { name: `${name}` });
    return this.#answer?.type ?? null;
  }

  getAllResponseHeaders() { return this.#answer ? `content-type: ${this.#answer.type}\r\n` : ''; }

  send() {
    this.#checkOpened('send');
    const transfer = (this.#transfer = {});
    if (!this.#isAsynchronous) {
      host.spend(2, 50);
      this.#answer = answer(this.#url);
      this.#finish('load', sendNow);
      return;
    }
    this.#report('loadstart', sendNow);
    if (this.#transfer !== transfer) return;
    const ifWanted = (/** @type {() => void} */ step) => () => this.#transfer === transfer && step();
    if (this.timeout > 0) tasks.timer(api, ifWanted(() => this.#fail('timeout', fire)), this.timeout);
    tasks.network(api, ifWanted(() => {
      this.#answer = answer(this.#url);
      this.#enter(states.HEADERS_RECEIVED, fire);
      tasks.body(api, ifWanted(() => {
        if (this.#answer?.bytes.length) {
          this.#enter(states.LOADING, fire);
          if (this.#transfer === transfer) this.#report('progress', fire);
        }
        if (this.#transfer === transfer) this.#finish('load', fire);
      }));
    }), this.#url);
  }

  abort() {
    if (this.#transfer) this.#fail('abort', sendNow);
    if (this.#state !== states.DONE) return;
    this.#forget();
    this.#state = states.UNSENT;
  }

  #text() {
    return this.#answer && this.#state >= states.LOADING ? new (require('encoding').TextDecoder)().decode(this.#answer.bytes) : '';
  }

  /** @param {string} method */
  #checkOpened(method) {
    if (this.#state !== states.OPENED || this.#transfer) {
      throw exception('InvalidStateError', `Failed to execute '${method}' on 'XMLHttpRequest': The object's state must be OPENED.`);
    }
  }

  #forget() {
    this.#transfer = this.#answer = this.#parsed = undefined;
  }

  /**
   * @param {number} state
   * @param {Send} send
   */
  #enter(state, send) {
    this.#state = state;
    send(this, new Event('readystatechange'));
  }

  /**
   * @param {string} type
   * @param {Send} send
   */
  #report(type, send) {
    const size = this.#answer?.bytes.length ?? 0;
    send(this, new ProgressEvent(type, { lengthComputable: size > 0, loaded: size, total: size }));
  }

  /**
   * @param {string} type
   * @param {Send} send
   */
  #finish(type, send) {
    this.#transfer = undefined;
    this.#enter(states.DONE, send);
    this.#report(type, send);
    this.#report('loadend', send);
  }

  /**
   * @param {string} type
   * @param {Send} send
   */
  #fail(type, send) {
    this.#forget();
    this.#finish(type, send);
  }
}

defineConstants(XMLHttpRequest, states);
defineHandlers(XMLHttpRequest.prototype, ['readystatechange', 'loadstart', 'progress', 'abort', 'error', 'load', 'timeout', 'loadend']);

module.exports = expose({ XMLHttpRequest });
