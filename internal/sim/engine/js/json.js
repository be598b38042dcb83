// What the interpreter's JSON lacks: V8's words for a mistake, and the source text that a reviver gets.

const { isObject, read } = require('builtins');

const { parse } = require('native/reflection').intrinsic('JSON');

/** Reads a text that is no JSON, and throws at its first mistake. */
class Critic {
  #text;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  whole() {
    this.#value();
    if (this.#next() !== undefined) this.#fail('Unexpected non-whitespace character after');
  }

  /** @param {RegExp} pattern It is sticky. */
  #take(pattern) {
    pattern.lastIndex = this.#at;
    const isFound = pattern.test(this.#text);
    if (isFound) this.#at = pattern.lastIndex;
    return isFound;
  }

  /** @returns {string | undefined} */
  #next() {
    while (/^[ \t\r\n]$/.test(this.#text[this.#at])) this.#at++;
    return this.#text[this.#at];
  }

  /** @param {string} character */
  #skip(character) {
    const isThere = this.#next() === character;
    if (isThere) this.#at++;
    return isThere;
  }

  /** @param {string} words */
  #fail(words) {
    const lines = this.#text.slice(0, this.#at).split(/\r\n?|\n/);
    throw new SyntaxError(`${words} JSON at position ${this.#at} (line ${lines.length} column ${lines[lines.length - 1].length + 1})`);
  }

  #unexpected() {
    const [text, at, context] = [this.#text, this.#at, 10];
    if (at >= text.length) throw new SyntaxError('Unexpected end of JSON input');
    if (/[\d-]/.test(text[at])) this.#fail('Unexpected number in');
    if (text[at] === '"') this.#fail('Unexpected string in');
    if (['undefined', 'NaN', 'Infinity', '[object Object]'].includes(text)) throw new SyntaxError(`"${text}" is not valid JSON`);
    let excerpt = `"${text}"`;
    if (text.length > 2 * context) {
      const [isStart, isEnd] = [at < context, at >= text.length - context];
      excerpt = `${isStart ? '' : '...'}"${text.slice(Math.max(at - context, 0), at + context)}"${isEnd ? '' : '...'}`;
    }
    throw new SyntaxError(`Unexpected token '${text[at]}', ${excerpt} is not valid JSON`);
  }

  #value() {
    const first = this.#next() ?? '';
    const word = ['true', 'false', 'null'].find((each) => each[0] === first);
    if (this.#skip('{')) this.#object();
    else if (this.#skip('[')) this.#array();
    else if (this.#skip('"')) this.#string();
    else if (/[\d-]/.test(first)) this.#number();
    else if (!word) this.#unexpected();
    for (const letter of word ?? '') {
      if (this.#text[this.#at] !== letter) this.#unexpected();
      this.#at++;
    }
  }

  #object() {
    if (this.#skip('}')) return;
    let complaint = "Expected property name or '}' in";
    do {
      if (!this.#skip('"')) this.#fail(complaint);
      complaint = 'Expected double-quoted property name in';
      this.#string();
      if (!this.#skip(':')) this.#fail("Expected ':' after property name in");
      this.#value();
    } while (this.#skip(','));
    if (!this.#skip('}')) this.#fail("Expected ',' or '}' after property value in");
  }

  #array() {
    if (this.#skip(']')) return;
    do this.#value();
    while (this.#skip(','));
    if (!this.#skip(']')) this.#fail("Expected ',' or ']' after array element in");
  }

  #string() {
    for (this.#take(plainText); this.#text[this.#at] !== '"'; this.#take(plainText)) {
      if (this.#at >= this.#text.length) this.#fail('Unterminated string in');
      if (this.#text[this.#at] !== '\\') this.#fail('Bad control character in string literal in');
      if (++this.#at >= this.#text.length) this.#unexpected();
      if (this.#take(/["\\/bfnrt]|u[\da-fA-F]{4}/y)) continue;
      this.#fail(this.#take(/u[\da-fA-F]*/y) ? 'Bad Unicode escape in' : 'Bad escaped character in');
    }
    this.#at++;
  }

  #number() {
    this.#take(/-/y);
    if (this.#take(/0(?=\d)/y)) this.#unexpected();
    if (!this.#take(/\d+/y)) this.#fail('No number after minus sign in');
    if (this.#take(/\./y) && !this.#take(/\d+/y)) this.#fail('Unterminated fractional number in');
    if (this.#take(/[eE][+-]?/y) && !this.#take(/\d+/y)) this.#fail('Exponent part is missing a number in');
  }
}

const plainText = /[ !#-[\]-\uffff]*/y;

/** @param {string} text */
function complain(text) {
  new Critic(text).whole();
}

/**
 * @typedef {object} Written What a value was when it was parsed.
 * @property {unknown} value
 * @property {string} [source] The text of a primitive.
 * @property {Map<string, Written>} [members]
 */

/**
 * @param {string} text It is JSON.
 * @param {unknown} whole Its value.
 */
function sourcesIn(text, whole) {
  const tokens = (text.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:"[\]{}]+|[[\]{}]/g) ?? []).reverse();
  const take = () => tokens.pop() ?? '';
  /**
   * @param {string} token
   * @param {unknown} value
   * @returns {Written}
   */
  function written(token, value) {
    if (token !== '[' && token !== '{') return { value, source: token };
    /** @type {Map<string, Written>} */
    const members = new Map();
    for (let next = take(); next !== ']' && next !== '}'; next = take()) {
      const key = token === '[' ? `${members.size}` : String(parse(next));
      members.set(key, written(token === '[' ? next : take(), isObject(value) ? value[key] : undefined));
    }
    return { value, members };
  }
  return written(take(), whole);
}

/**
 * @param {string} text
 * @param {unknown} whole
 * @param {(key: string, value: unknown, context?: object) => unknown} reviver
 */
function revive(text, whole, reviver) {
  const hasSource = host.rules.v8Version >= 114;
  /**
   * @param {object} holder
   * @param {string} name
   * @param {Written} [before]
   * @returns {unknown}
   */
  function visit(holder, name, before) {
    const value = read(holder, name);
    const { source, members } = before && Object.is(before.value, value) ? before : { source: undefined, members: undefined };
    if (isObject(value)) {
      for (const key of Array.isArray(value) ? Array.from({ length: value.length }, (_, index) => `${index}`) : Object.keys(value)) {
        const revived = visit(value, key, members?.get(key));
        if (revived === undefined) Reflect.deleteProperty(value, key);
        else Reflect.defineProperty(value, key, { value: revived, writable: true, enumerable: true, configurable: true });
      }
    }
    return hasSource ? reviver.call(holder, name, value, source === undefined ? {} : { source }) : reviver.call(holder, name, value);
  }
  return visit({ '': whole }, '', sourcesIn(text, whole));
}

/**
 * Throws V8's account of the circle in a value, if plain properties lead to it.
 * @param {unknown} value
 * @param {{step: string, object: object}[]} path
 */
function complainOfCircle(value, path = [], step = '') {
  if (!isObject(value) || 'toJSON' in value) return;
  const start = path.findIndex(({ object }) => object === value);
  if (start >= 0) {
    const describe = (/** @type {object} */ object) => `object with constructor '${object.constructor?.name ?? 'Object'}'`;
    const links = path.slice(start + 1).map((link) => `    |     ${link.step} -> ${describe(link.object)}`);
    if (links.length > 2) links.splice(1, links.length - 2, '    |     ...');
    const lines = [`    --> starting at ${describe(value)}`, ...links, `    --- ${step} closes the circle`];
    throw new TypeError(['Converting circular structure to JSON', ...lines].join('\n'));
  }
  for (const key of Object.keys(value)) {
    const nextStep = Array.isArray(value) ? `index ${key}` : `property '${key}'`;
    complainOfCircle(Object.getOwnPropertyDescriptor(value, key)?.value, [...path, { step, object: value }], nextStep);
  }
}

module.exports = { complain, revive, complainOfCircle };
