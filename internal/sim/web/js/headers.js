const { expose, errors, printAs } = require('interface');

/** @param {unknown} name @param {string} method */
function keyOf(name, method) {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(`${name}`)) return `${name}`.toLowerCase();
  throw errors().invalidHeader(method, 'name', `${name}`);
}

/** @param {unknown} value @param {string} method */
function textOf(value, method) {
  const text = `${value}`.trim();
  if (/[\0\r\n]/.test(text)) throw errors().invalidHeader(method, 'value', text);
  return text;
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
    const key = keyOf(name, 'append');
    this.#values.set(key, [...(this.#values.get(key) ?? []), textOf(value, 'append')]);
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) { this.#values.set(keyOf(name, 'set'), [textOf(value, 'set')]); }

  /** @param {unknown} name */
  get(name) { return this.#values.get(keyOf(name, 'get'))?.join(', ') ?? null; }

  /** @param {unknown} name */
  has(name) { return this.#values.has(keyOf(name, 'has')); }

  /** @param {unknown} name */
  delete(name) { this.#values.delete(keyOf(name, 'delete')); }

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
