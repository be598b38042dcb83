const native = require('native/web-encoding');
const { expose, errors, printAs } = require('interface');

/** @param {string} text */
function bytesOf(text) {
  return new Uint8Array(native.encode(text));
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function textOf(bytes) {
  return native.decode(bytes, 'utf-8', true)[0];
}

/**
 * Gives a view of the bytes of a buffer or of another view, and undefined for anything else.
 * @param {unknown} source
 */
function viewOf(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return source instanceof ArrayBuffer ? new Uint8Array(source) : undefined;
}

/**
 * Decodes the escapes in a part of a URL. Unlike decodeURIComponent it never throws.
 * @param {string} text
 */
function percentDecode(text) {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => textOf(Uint8Array.from(escapes.slice(1).split('%'), (digits) => parseInt(digits, 16))));
}

class TextEncoder {
  get encoding() { return 'utf-8'; }

  encode(text = '') {
    return bytesOf(`${text}`);
  }

  /**
   * @param {string} text
   * @param {Uint8Array} destination
   */
  encodeInto(text, destination) {
    const [fitting, written] = native.decode(bytesOf(text).subarray(0, destination.length), 'utf-8', false);
    destination.set(bytesOf(fitting));
    return { read: fitting.length, written };
  }
}

/** @type {[string, RegExp][]} */
const labels = [['utf-8', /^utf-?8$/], ['utf-16le', /^utf-16(le)?$/], ['utf-16be', /^utf-16be$/], ['windows-1252', /^(latin1|ascii|iso-8859-1|windows-1252)$/]];

class TextDecoder {
  #settings;
  /** The start of a character that the last chunk cut off. */
  #rest = new Uint8Array();
  #isAtStart = true;

  constructor(label = 'utf-8', { fatal = false, ignoreBOM = false } = {}) {
    const [encoding] = labels.find(([, pattern]) => pattern.test(`${label}`.trim().toLowerCase())) ?? host.stop('web.encoding', { label: `${label}` });
    this.#settings = { encoding, fatal: Boolean(fatal), ignoreBOM: Boolean(ignoreBOM) };
  }

  get encoding() { return this.#settings.encoding; }
  get fatal() { return this.#settings.fatal; }
  get ignoreBOM() { return this.#settings.ignoreBOM; }

  /** @param {unknown} [source] */
  decode(source = new Uint8Array(), { stream = false } = {}) {
    const chunk = viewOf(source);
    if (!chunk) throw errors().wrongType(['TextDecoder', 'decode'], 1, 'input', 'BufferSource');
    const bytes = new Uint8Array(this.#rest.length + chunk.length);
    bytes.set(this.#rest);
    bytes.set(chunk, this.#rest.length);
    const [text, used] = native.decode(bytes, this.encoding, !stream);
    // Valid UTF-8 encodes back to itself, even where it holds the replacement character.
    if (this.fatal && text.includes('\ufffd') && `${bytesOf(text)}` !== `${bytes.subarray(0, used)}`) {
      throw errors().undecodable(this.encoding);
    }
    const hasMark = this.#isAtStart && !this.ignoreBOM && text.startsWith('\ufeff');
    this.#rest = bytes.subarray(used);
    this.#isAtStart = !stream || (this.#isAtStart && used === 0);
    return hasMark ? text.slice(1) : text;
  }
}

/** @param {unknown} binary */
function btoa(binary) {
  const encoded = native.toBase64(`${binary}`);
  if (encoded === undefined) throw errors().notLatin1();
  return encoded;
}

/** @param {unknown} encoded */
function atob(encoded) {
  const text = `${encoded}`.replace(/[\t\n\f\r ]/g, '');
  const binary = native.fromBase64(text.length % 4 === 0 ? text.replace(/==?$/, '') : text);
  if (binary === undefined) throw errors().notBase64(/[^A-Za-z\d+/]/.test(text));
  return binary;
}

printAs(TextDecoder, ({ encoding, fatal, ignoreBOM }) => ({ encoding, fatal, ignoreBOM }));
expose({ TextEncoder, TextDecoder });

module.exports = { TextEncoder, TextDecoder, atob, btoa, bytesOf, textOf, viewOf, percentDecode };
