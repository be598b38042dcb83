const { Buffer } = require('modules/buffer');

/** @typedef {{firstLine: string[], rawHeaders: string[], headers: Record<string, any>, version: string, keepsAlive: boolean}} Head */
/** @typedef {{head?: Head, body?: Uint8Array, isComplete?: true}} Part holds one of these */

/** @param {string} text @param {boolean} isRequest @returns {Head} */
function parseHead(text, isRequest) {
  const [first, ...lines] = text.split('\r\n');
  const firstLine = (isRequest ? /^([A-Z-]+) (\S+) HTTP\/(1\.[01])$/ : /^HTTP\/(1\.[01]) (\d{3}) ?(.*)$/).exec(first)?.slice(1) ?? host.unmodelled('malformed HTTP');
  const rawHeaders = [];
  /** @type {Record<string, any>} */
  const headers = {};
  for (const line of lines) {
    const [name, value] = /^([^:\s]+):\s*(.*?)\s*$/.exec(line)?.slice(1) ?? host.unmodelled('malformed HTTP');
    const key = name.toLowerCase();
    rawHeaders.push(name, value);
    if (key === 'set-cookie') (headers[key] ??= []).push(value);
    else headers[key] = Object.hasOwn(headers, key) ? headers[key] + (key === 'cookie' ? '; ' : ', ') + value : value;
  }
  if (headers.upgrade || headers.expect || firstLine[0] === 'CONNECT') host.unmodelled('an HTTP upgrade, tunnel or 100-continue');
  const version = firstLine[isRequest ? 2 : 0];
  return { firstLine, rawHeaders, headers, version, keepsAlive: version === '1.1' ? !/close/i.test(headers.connection) : /keep-alive/i.test(headers.connection) };
}

/** Reads HTTP/1 messages from the bytes that it is given. */
class Parser {
  #bytes = Buffer.alloc(0);
  #hasEnded = false;
  #parts;

  /** @param {boolean} isRequest @param {(head: Head) => boolean} [hasNoBody] */
  constructor(isRequest, hasNoBody = () => false) {
    this.#parts = this.#messages(isRequest, hasNoBody);
  }

  /** @param {Uint8Array | null} bytes null at the end */
  add(bytes) {
    if (bytes) this.#bytes = Buffer.concat([this.#bytes, bytes]);
    else this.#hasEnded = true;
  }

  /** Gives the next part, or undefined if that needs more bytes. @returns {Part | undefined} */
  next() {
    return this.#parts.next().value ?? undefined;
  }

  /** @param {number} count */
  #take(count) {
    const taken = this.#bytes.subarray(0, count);
    this.#bytes = this.#bytes.subarray(count);
    return taken;
  }

  /** @param {string} end @returns {Generator<undefined, string>} */
  *#textUntil(end) {
    while (!this.#bytes.includes(end)) yield;
    return this.#take(this.#bytes.indexOf(end) + end.length).toString('latin1').slice(0, -end.length);
  }

  /** @param {number} length @returns {Generator<Part | undefined>} */
  *#body(length) {
    for (let left = length; left > 0 && !(left === Infinity && this.#hasEnded);) {
      const body = this.#take(left);
      left -= body.length;
      yield body.length > 0 ? { body } : undefined;
    }
  }

  /** @param {boolean} isRequest @param {(head: Head) => boolean} hasNoBody @returns {Generator<Part | undefined>} */
  *#messages(isRequest, hasNoBody) {
    for (;;) {
      const head = parseHead(yield* this.#textUntil('\r\n\r\n'), isRequest);
      const isChunked = !hasNoBody(head) && /chunked/i.test(head.headers['transfer-encoding']);
      const length = hasNoBody(head) || isChunked ? 0 : Number(head.headers['content-length'] ?? (isRequest ? 0 : Infinity));
      head.keepsAlive &&= length !== Infinity;
      yield { head };
      yield* this.#body(length);
      for (let size = Number(isChunked); size > 0;) {
        size = parseInt(yield* this.#textUntil('\r\n'), 16);
        yield* this.#body(size);
        yield* this.#textUntil('\r\n');
      }
      yield { isComplete: true };
    }
  }
}

module.exports = { Parser };
