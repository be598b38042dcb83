const native = require('native/web-url');
const { expose, errors, printAs } = require('interface');

/** @import { Part, Parts } from 'native/web-url' */

/**
 * @param {unknown} text
 * @param {unknown} base
 * @returns {Parts | undefined}
 */
function parse(text, base) {
  return native.parse(`${text}`, base === undefined ? undefined : `${base}`);
}

/**
 * @param {unknown} text
 * @param {unknown} [base]
 */
function parseOrThrow(text, base) {
  const parts = parse(text, base);
  if (parts) return parts;
  throw errors().invalidURL(`${text}`, base === undefined ? base : `${base}`, base === undefined || parse(base, undefined) !== undefined);
}

let objectCount = 0;

class URL {
  #parts;
  /** @type {InstanceType<typeof import('search-params').URLSearchParams> | undefined} */
  #searchParams;

  /** @param {unknown} text @param {unknown} [base] */
  constructor(text, base) {
    this.#parts = parseOrThrow(text, base);
  }

  /** @param {unknown} text @param {unknown} [base] */
  static canParse(text, base) { return parse(text, base) !== undefined; }

  /** @param {unknown} text @param {unknown} [base] */
  static parse(text, base) { return URL.canParse(text, base) ? new URL(text, base) : null; }

  /** @param {import('blob').Blob} blob */
  static createObjectURL(blob) {
    const { objects, origin } = require('network');
    const address = `blob:${host.rules.fetchHasOrigin ? `${origin}/` : 'nodedata:'}00000000-0000-4000-8000-${`${++objectCount}`.padStart(12, '0')}`;
    objects.set(address, { bytes: require('blob').bytesIn(blob), type: blob.type });
    return address;
  }

  /** @param {unknown} address */
  static revokeObjectURL(address) {
    require('network').revoked.add(`${address}`);
  }

  /** @param {Part} part @param {unknown} value */
  #update(part, value) {
    this.#parts = native.update(this.href, part, `${value}`);
  }

  #bindParameters() {
    if (this.#searchParams) require('search-params').bind(this.#searchParams, this.search, (query) => this.#update('search', query));
  }

  get href() { return this.#parts.href; }
  set href(value) { this.#parts = parseOrThrow(value); this.#bindParameters(); }
  get protocol() { return this.#parts.protocol; }
  set protocol(value) { this.#update('protocol', value); }
  get username() { return this.#parts.username; }
  set username(value) { this.#update('username', value); }
  get password() { return this.#parts.password; }
  set password(value) { this.#update('password', value); }
  get host() { return this.#parts.host; }
  set host(value) { this.#update('host', value); }
  get hostname() { return this.#parts.hostname; }
  set hostname(value) { this.#update('hostname', value); }
  get port() { return this.#parts.port; }
  set port(value) { this.#update('port', value); }
  get pathname() { return this.#parts.pathname; }
  set pathname(value) { this.#update('pathname', value); }
  get search() { return this.#parts.search; }
  set search(value) { this.#update('search', value); this.#bindParameters(); }
  get hash() { return this.#parts.hash; }
  set hash(value) { this.#update('hash', value); }

  /** @returns {string} */
  get origin() {
    if (this.protocol === 'blob:' && /^https?:/.test(this.pathname)) return URL.parse(this.pathname)?.origin ?? 'null';
    return /^(https?|wss?|ftp):$/.test(this.protocol) ? `${this.protocol}//${this.host}` : 'null';
  }

  get searchParams() {
    if (!this.#searchParams) {
      this.#searchParams = new (require('search-params').URLSearchParams)();
      this.#bindParameters();
    }
    return this.#searchParams;
  }

  toString() { return this.href; }
  toJSON() { return this.href; }
}

const printed = /** @type {const} */ (['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'searchParams', 'hash']);
printAs(URL, (url) => Object.fromEntries(printed.map((name) => [name, url[name]])));
expose({ URL });
host.guard(URL, 'URL.constructor', 'URL');

module.exports = { URL };
