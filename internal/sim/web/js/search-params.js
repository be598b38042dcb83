const { percentDecode } = require('encoding');
const { expose, errors } = require('interface');

/** @typedef {[name: string, value: string]} Pair */

/** @param {string} text */
function encode(text) {
  const escaped = encodeURIComponent(text.toWellFormed()).replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return escaped.replaceAll('%20', '+');
}

/**
 * @param {string} query
 * @returns {Pair[]}
 */
function parse(query) {
  return query.replace(/^\?/, '').replaceAll('+', ' ').split('&').filter(Boolean).map((field) => {
    const [name, ...value] = field.split('=');
    return [percentDecode(name), percentDecode(value.join('='))];
  });
}

/**
 * Makes parameters follow a URL's query, and tell it of their changes.
 * @type {(parameters: URLSearchParams, query: string, onChange: (query: string) => void) => void}
 */
let bind = () => {};

class URLSearchParams {
  /** @type {Pair[]} */
  #pairs;
  /** @type {((query: string) => void) | undefined} */
  #onChange;

  static {
    bind = (parameters, query, onChange) => {
      parameters.#pairs = parse(query);
      parameters.#onChange = onChange;
    };
  }

  /** @param {string | Iterable<Iterable<unknown>> | object} [source] */
  constructor(source = '') {
    if (typeof source !== 'object' || source === null) {
      this.#pairs = parse(`${source}`);
      return;
    }
    this.#pairs = Array.from(Symbol.iterator in source ? source : Object.entries(source), ([...pair]) => {
      if (pair.length === 2) return [`${pair[0]}`, `${pair[1]}`];
      throw errors().notAPair();
    });
  }

  /** @param {Pair[]} pairs */
  #replace(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.#text());
  }

  /**
   * @param {unknown} name
   * @param {unknown} [value]
   */
  #matching(name, value) {
    return this.#pairs.filter((pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`));
  }

  get size() { return this.#pairs.length; }

  /** @param {unknown} name */
  get(name) { return this.#matching(name)[0]?.[1] ?? null; }

  /** @param {unknown} name */
  getAll(name) { return this.#matching(name).map(([, value]) => value); }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value) { return this.#matching(name, value).length > 0; }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    this.#replace([...this.#pairs, [`${name}`, `${value}`]]);
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const [first, ...others] = this.#matching(name);
    if (!first) return this.#replace([...this.#pairs, [`${name}`, `${value}`]]);
    first[1] = `${value}`;
    this.#replace(this.#pairs.filter((pair) => !others.includes(pair)));
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value) {
    const unwanted = this.#matching(name, value);
    this.#replace(this.#pairs.filter((pair) => !unwanted.includes(pair)));
  }

  sort() {
    this.#replace(this.#pairs.sort(([first], [second]) => Number(first > second) - Number(first < second)));
  }

  // The methods never call each other, since packages extend the class and override some with others.
  *#entries() {
    for (let index = 0; index < this.#pairs.length; index++) yield [...this.#pairs[index]];
  }

  #text() {
    return this.#pairs.map((pair) => pair.map(encode).join('=')).join('&');
  }

  entries() { return this.#entries(); }
  keys() { return this.#entries().map(([name]) => name); }
  values() { return this.#entries().map(([, value]) => value); }
  [Symbol.iterator]() { return this.#entries(); }
  toString() { return this.#text(); }

  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver) {
    for (const [name, value] of this.#entries()) callback.call(receiver, value, name, this);
  }

  /**
   * @param {number} _depth
   * @param {{breakLength: number}} options
   * @param {(value: unknown, options: object) => string} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    const entries = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    if (entries.length === 0) return 'URLSearchParams {}';
    return entries.join(', ').length > options.breakLength ? `URLSearchParams {\n  ${entries.join(',\n  ')} }` : `URLSearchParams { ${entries.join(', ')} }`;
  }
}

expose({ URLSearchParams });

module.exports = { URLSearchParams, bind };
