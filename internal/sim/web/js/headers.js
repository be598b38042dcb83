const { expose, errors, printAs } = require('interface');

/** @param {unknown} name */
function keyOf(name) {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(`${name}`)) return `${name}`.toLowerCase();
  throw errors().invalidHeaderName(`${name}`);
}

/** @typedef {Iterable<unknown[]> | object} HeadersSource */

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {HeadersSource} [source] */
  constructor(source = []) {
    for (const [name, value] of Symbol.iterator in source ? source : Object.entries(source)) this.append(name, value);
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    this.#values.set(keyOf(name), [...(this.#values.get(keyOf(name)) ?? []), `${value}`.trim()]);
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) { this.#values.set(keyOf(name), [`${value}`.trim()]); }

  /** @param {unknown} name */
  get(name) { return this.#values.get(keyOf(name))?.join(', ') ?? null; }

  /** @param {unknown} name */
  has(name) { return this.#values.has(keyOf(name)); }

  /** @param {unknown} name */
  delete(name) { this.#values.delete(keyOf(name)); }

  getSetCookie() { return [...(this.#values.get('set-cookie') ?? [])]; }

  *entries() {
    for (const name of [...this.#values.keys()].sort()) {
      for (const value of name === 'set-cookie' ? this.getSetCookie() : [`${this.get(name)}`]) yield [name, value];
    }
  }

  keys() { return this.entries().map(([name]) => name); }
  values() { return this.entries().map(([, value]) => value); }
  [Symbol.iterator]() { return this.entries(); }

  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver) {
    for (const [name, value] of this.entries()) callback.call(receiver, value, name, this);
  }
}

printAs(Headers, (headers) => Object.fromEntries(headers));
expose({ Headers });

module.exports = { Headers };
