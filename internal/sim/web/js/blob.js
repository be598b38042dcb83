// Blob and File. Their size is known at once, and their content comes when the host has read it.

const { bytesOf, textOf, viewOf } = require('encoding');
const { expose, errors, printAs } = require('interface');
const webHost = require('web-host');

/** @typedef {{parts: Uint8Array[], type: string}} Content A host may read each part by itself. */

/** @type {WeakMap<object, Content>} */
const contents = new WeakMap();

/** @param {object} blob */
function contentOf(blob) {
  const content = contents.get(blob);
  if (!content) throw new TypeError('Illegal invocation');
  return content;
}

/** @param {Uint8Array[]} parts */
function join(parts) {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

/**
 * @template Result
 * @param {Blob} blob
 * @param {string} method
 * @param {(bytes: Uint8Array) => Result} convert
 * @returns {Promise<Result>}
 */
function read(blob, method, convert) {
  const { parts } = contentOf(blob);
  return new Promise((resolve) => webHost.readBlob(`blob.${method}`, () => resolve(convert(join(parts))), parts.length, method !== 'arrayBuffer'));
}

class Blob {
  /**
   * @param {Iterable<unknown>} [sources]
   * @param {{type?: unknown}} [options]
   */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || !(Symbol.iterator in Object(sources))) throw errors().wrongType([new.target.name], 1, 'sources', 'Iterable');
    const parts = [...sources].flatMap((source) => contents.get(Object(source))?.parts ?? [viewOf(source)?.slice() ?? bytesOf(`${source}`)]);
    const type = `${options?.type ?? ''}`;
    contents.set(this, { parts, type: /[^ -~]/.test(type) ? '' : type.toLowerCase() });
  }

  get size() { return contentOf(this).parts.reduce((size, part) => size + part.length, 0); }
  get type() { return contentOf(this).type; }

  /**
   * @param {number} [start]
   * @param {number} [end]
   * @param {unknown} [type]
   */
  slice(start = 0, end = Infinity, type = undefined) {
    const [from, to] = [start, end].map((offset) => (offset < 0 ? Math.max(this.size + offset, 0) : offset));
    let passed = 0;
    const parts = contentOf(this).parts.flatMap((part) => {
      const offset = (passed += part.length) - part.length;
      return passed < from || offset >= to ? [] : [part.subarray(Math.max(from - offset, 0), to - offset)];
    });
    return new Blob(parts, { type });
  }

  text() { return read(this, 'text', (bytes) => textOf(bytes).replace(/^\ufeff/, '')); }
  bytes() { return read(this, 'bytes', (bytes) => bytes); }
  arrayBuffer() { return read(this, 'arrayBuffer', (bytes) => bytes.buffer); }

  /** @returns {object} */
  stream() {
    const { parts } = contentOf(this);
    return require('streams/fed').fedStream((source) => webHost.feedBlob(source, parts, () => join(parts)));
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} sources
   * @param {unknown} name
   * @param {{type?: unknown, lastModified?: unknown}} [options]
   */
  constructor(sources, name, options) {
    if (arguments.length < 2) throw errors().missingArguments(['File'], ['fileBits', 'fileName'], arguments.length);
    super(sources, options);
    this.#name = `${name}`;
    this.#lastModified = Math.trunc(Number(options?.lastModified ?? host.epoch + host.peek()));
  }

  get name() { return this.#name; }
  get lastModified() { return this.#lastModified; }
}

printAs(Blob, ({ size, type }) => ({ size, type }));
printAs(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));
expose({ Blob, File });

/** @param {object} blob */
const bytesIn = (blob) => join(contentOf(blob).parts);

module.exports = { Blob, File, join, bytesIn };
