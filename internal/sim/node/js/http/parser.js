const { Buffer } = require('modules/buffer');
const { joined } = require('http/headers');

/** @param {string[]} lines @returns {string[]} names and values in turn */
const parseFields = (lines) => lines.flatMap((line) => /^([^:\s]+):\s*(.*?)\s*$/.exec(line)?.slice(1) ?? host.stop('node.malformed-http'));

/** @param {string} text @param {boolean} isRequest @returns {Http.Head} */
function parseHead(text, isRequest) {
  const [first, ...lines] = text.split('\r\n');
  const firstLine = (isRequest ? /^([A-Z-]+) (\S+) HTTP\/(1\.[01])$/ : /^HTTP\/(1\.[01]) (\d{3}) ?(.*)$/).exec(first)?.slice(1) ?? host.stop('node.malformed-http');
  const rawHeaders = parseFields(lines);
  const [headers, version] = [joined(rawHeaders), firstLine[isRequest ? 2 : 0]];
  const connection = headers.connection ?? '';
  return {
    firstLine, rawHeaders, headers, version,
    keepsAlive: version === '1.1' ? !/close/i.test(connection) : /keep-alive/i.test(connection),
    upgrades: Boolean(headers.upgrade) && /upgrade/i.test(connection) && (isRequest || firstLine[1] === '101'),
  };
}

const maxHeadSize = 16384;

/** Reads HTTP/1 messages from the bytes that it is given. */
class Parser {
  #bytes = Buffer.alloc(0);
  #hasEnded = false;
  #parts;

  /** @param {boolean} isRequest @param {(head: Http.Head) => boolean} [hasNoBody] */
  constructor(isRequest, hasNoBody = () => false) {
    this.#parts = this.#messages(isRequest, hasNoBody);
  }

  /** @param {Uint8Array | null} bytes null at the end */
  add(bytes) {
    if (bytes) this.#bytes = Buffer.concat([this.#bytes, bytes]);
    else this.#hasEnded = true;
  }

  /** Gives the next part, or undefined if that needs more bytes. @returns {Http.Part | undefined} */
  next() {
    return this.#parts.next().value ?? undefined;
  }

  /** Gives up the bytes that belong to the next protocol. */
  rest() {
    return this.#take(Infinity);
  }

  /** @param {number} count */
  #take(count) {
    const taken = this.#bytes.subarray(0, count);
    this.#bytes = this.#bytes.subarray(count);
    return taken;
  }

  /** @param {string} end @returns {Generator<undefined, string>} */
  *#textUntil(end) {
    while (!this.#bytes.includes(end)) {
      // Node refuses a request at its first wrong byte, without waiting for the rest.
      if (this.#bytes.length > maxHeadSize || (end.length > 2 && /^[^A-Z]/.test(this.#bytes.toString('latin1', 0, 1)))) host.stop('node.malformed-http');
      yield;
    }
    return this.#take(this.#bytes.indexOf(end) + end.length).toString('latin1').slice(0, -end.length);
  }

  /** @param {number} length @returns {Generator<Http.Part | undefined>} */
  *#body(length) {
    for (let left = length; left > 0 && !(left === Infinity && this.#hasEnded);) {
      const body = this.#take(left);
      left -= body.length;
      yield body.length > 0 ? { body } : undefined;
    }
  }

  /** @param {boolean} isRequest @param {(head: Http.Head) => boolean} hasNoBody @returns {Generator<Http.Part | undefined>} */
  *#messages(isRequest, hasNoBody) {
    for (;;) {
      const head = parseHead(yield* this.#textUntil('\r\n\r\n'), isRequest);
      const isChunked = !hasNoBody(head) && /chunked/i.test(head.headers['transfer-encoding'] ?? '');
      const length = hasNoBody(head) || isChunked ? 0 : Number(head.headers['content-length'] ?? (isRequest ? 0 : Infinity));
      head.keepsAlive &&= length !== Infinity;
      yield { head };
      yield* this.#body(length);
      const trailers = [];
      for (let size = Number(isChunked); size > 0;) {
        size = parseInt(yield* this.#textUntil('\r\n'), 16);
        yield* this.#body(size);
        // An empty line ends a chunk. After the last chunk, trailers may come before it.
        for (let line = yield* this.#textUntil('\r\n'); line; line = yield* this.#textUntil('\r\n')) trailers.push(line);
      }
      yield { rawTrailers: parseFields(trailers) };
    }
  }
}

module.exports = { Parser };
