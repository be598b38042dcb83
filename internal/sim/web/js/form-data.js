const { Blob, File, bytesIn, join } = require('blob');
const { bytesOf } = require('encoding');
const { expose, errors } = require('interface');
const webHost = require('web-host');

/** @typedef {[name: string, value: string | InstanceType<typeof File>]} Entry */

/**
 * @param {unknown} name
 * @param {unknown} value
 * @param {unknown} fileName
 * @returns {Entry}
 */
function entryOf(name, value, fileName) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  const isNamed = value instanceof File && fileName === undefined;
  return [`${name}`, isNamed ? value : new File([value], fileName ?? 'blob', { type: value.type })];
}

class FormData {
  /** @type {Entry[]} */
  #entries = [];

  /**
   * @param {unknown} [form]
   * @param {unknown} [submitter]
   */
  constructor(form, submitter) {
    if (form !== undefined && !webHost.collectForm(this, form, submitter)) throw errors().wrongType(['FormData'], 1, 'form', 'HTMLFormElement');
  }

  /** @param {unknown} name @param {unknown} value @param {unknown} [fileName] */
  append(name, value, fileName) { this.#entries.push(entryOf(name, value, fileName)); }

  /** @param {unknown} name @param {unknown} value @param {unknown} [fileName] */
  set(name, value, fileName) {
    const first = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(first < 0 ? Infinity : first, 0, entryOf(name, value, fileName));
  }

  /** @param {unknown} name */
  delete(name) { this.#entries = this.#entries.filter(([key]) => key !== `${name}`); }

  /** @param {unknown} name */
  getAll(name) { return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value); }

  /** @param {unknown} name */
  get(name) { return this.getAll(name)[0] ?? null; }

  /** @param {unknown} name */
  has(name) { return this.getAll(name).length > 0; }

  *entries() {
    for (let index = 0; index < this.#entries.length; index++) yield /** @type {Entry} */ ([...this.#entries[index]]);
  }

  keys() { return this.entries().map(([name]) => name); }
  values() { return this.entries().map(([, value]) => value); }
  [Symbol.iterator]() { return this.entries(); }

  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver) {
    for (const [name, value] of this.entries()) callback.call(receiver, value, name, this);
  }
}

const boundary = '----FormBoundary0123456789';

/**
 * Gives a form as the body of a request.
 * @param {FormData} form
 */
function encode(form) {
  const quote = (/** @type {string} */ name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}`;
    if (typeof value === 'string') return [bytesOf(`${start}\r\n\r\n${value.replace(/\r?\n|\r/g, '\r\n')}\r\n`)];
    return [bytesOf(`${start}; filename=${quote(value.name)}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`), bytesIn(value), bytesOf('\r\n')];
  });
  return { type: `multipart/form-data; boundary=${boundary}`, bytes: join([...parts, bytesOf(`--${boundary}--\r\n`)]) };
}

expose({ FormData });

module.exports = { FormData, encode };
