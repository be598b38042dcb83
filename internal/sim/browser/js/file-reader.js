const { bytesIn } = require('blob');
const { EventTarget, defineHandlers, fire, sendNow } = require('event-target');
const { expose, defineConstants, exception } = require('interface');
const tasks = require('native/tasks');
const webHost = require('web-host');
const { ProgressEvent } = require('window-events');

/** @typedef {InstanceType<typeof import('blob').Blob>} Blob */

const states = { EMPTY: 0, LOADING: 1, DONE: 2 };

/** @param {Uint8Array} bytes */
const binaryOf = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

class FileReader extends EventTarget {
  readyState = states.EMPTY;
  /** @type {unknown} */
  result = null;
  /** @type {unknown} */
  error = null;
  /** Stands for the reading that is under way, so that its tasks can tell when it has been given up. */
  #reading = {};

  /**
   * @param {Blob} blob
   * @param {string} [encoding]
   */
  readAsText(blob, encoding) { this.#read('readAsText', blob, (bytes) => new (require('encoding').TextDecoder)(encoding).decode(bytes)); }

  /** @param {Blob} blob */
  readAsArrayBuffer(blob) { this.#read('readAsArrayBuffer', blob, (bytes) => bytes.buffer); }

  /** @param {Blob} blob */
  readAsBinaryString(blob) { this.#read('readAsBinaryString', blob, binaryOf); }

  /** @param {Blob} blob */
  readAsDataURL(blob) {
    this.#read('readAsDataURL', blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${require('encoding').btoa(binaryOf(bytes))}`);
  }

  abort() {
    if (this.readyState !== states.LOADING) return;
    [this.#reading, this.readyState, this.error] = [{}, states.DONE, exception('AbortError', 'An ongoing operation was aborted, typically with a call to abort().')];
    for (const type of ['abort', 'loadend']) sendNow(this, new ProgressEvent(type));
  }

  /**
   * @param {string} method
   * @param {Blob} blob
   * @param {(bytes: Uint8Array) => unknown} convert
   */
  #read(method, blob, convert) {
    if (this.readyState === states.LOADING) throw exception('InvalidStateError', `Failed to execute '${method}' on 'FileReader': The object is already busy reading Blobs.`);
    const [bytes, reading] = [bytesIn(blob), {}];
    [this.#reading, this.readyState, this.result] = [reading, states.LOADING, null];
    const report = (/** @type {string} */ type, loaded = bytes.length) =>
      this.#reading === reading && fire(this, new ProgressEvent(type, { lengthComputable: true, loaded, total: bytes.length }));
    webHost.readBlob('FileReader', () => {
      report('loadstart', 0);
      tasks.arrive('FileReader', () => {
        if (bytes.length > 0) report('progress');
        if (this.#reading !== reading) return;
        [this.readyState, this.result] = [states.DONE, convert(bytes)];
        report('load');
        report('loadend');
      }, 'event', 0, 5);
    }, 1, false);
  }
}

defineConstants(FileReader, states);
defineHandlers(FileReader.prototype, ['loadstart', 'progress', 'abort', 'error', 'load', 'loadend']);

module.exports = expose({ FileReader });
