// The body of a Request or Response. It is plain bytes unless the program gave a stream or asks for one.

const { bytesOf, textOf, viewOf } = require('encoding');
const { errors } = require('interface');
const webHost = require('web-host');

/** @import { Headers } from 'headers' */
/** @import { ReadableStream } from 'streams/readable' */
/** @import { Source } from 'streams/source' */

/**
 * @typedef {object} Content
 * @property {Uint8Array | null} bytes Null if there is no body.
 * @property {ReadableStream} [stream]
 * @property {boolean} [isStreamed] Whether the stream is the only place where the bytes are.
 * @property {Iterable<[string, unknown]>} [form] The entries that the bytes were made of.
 * @property {boolean} [isUsed]
 * @property {boolean} [isCloned]
 * @property {(api: string, callback: (failure?: unknown, bytes?: Uint8Array | null) => void) => void} [arrive] Waits for a body that is on its way.
 * @property {(source: Source) => void} [feed] Passes on the pieces of one as they come.
 * @property {import('abort').AbortSignal} [signal]
 */

/** A real network cuts a longer body into pieces of any size. */
const longestSingleChunk = 16 * 1024;

/** @type {WeakMap<object, Content>} */
const contents = new WeakMap();

/** @param {object} message */
function contentOf(message) {
  return /** @type {Content} */ (contents.get(message));
}

/** @param {ReadableStream} stream */
const sourceOf = (stream) => require('streams/readable').sourceOf(stream);

/**
 * @param {unknown} body
 * @param {Headers} headers
 * @returns {Content}
 */
function extract(body, headers) {
  const suggest = (/** @type {string} */ type) => type && !headers.has('content-type') && headers.set('content-type', type);
  const view = viewOf(body);
  if (body == null || view) return { bytes: view?.slice() ?? null };
  const kind = typeof body === 'object' ? Reflect.get(body, Symbol.toStringTag) : '';
  if (kind === 'ReadableStream') return { bytes: new Uint8Array(), stream: /** @type {ReadableStream} */ (body), isStreamed: true };
  if (kind === 'Blob' || kind === 'File') {
    const blob = /** @type {import('blob').Blob} */ (body);
    suggest(blob.type);
    return { bytes: require('blob').bytesIn(blob), stream: /** @type {ReadableStream} */ (blob.stream()), isStreamed: true };
  }
  if (kind === 'FormData') {
    const form = /** @type {import('form-data').FormData} */ (body);
    const { type, bytes } = require('form-data').encode(form);
    suggest(type);
    return { bytes, form: [...form] };
  }
  if (Symbol.asyncIterator in Object(body)) host.stop('web.iterated-body');
  suggest(`${kind === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain'};charset=UTF-8`);
  return { bytes: bytesOf(`${body}`) };
}

/** @param {Content} content */
const isUsed = ({ isUsed, stream }) => Boolean(isUsed || (stream && sourceOf(stream).isDisturbed));

/**
 * @param {Content} content
 * @returns {ReadableStream}
 */
function streamFor(content) {
  const { bytes, arrive, feed, signal } = content;
  const stream = bytes && !arrive ? webHost.streamBody(bytes) : require('streams/fed').fedStream(feed ?? ((source) => arrive?.('response.body', () => {
    if (bytes && bytes.length > longestSingleChunk) host.assume('web.single-chunk');
    if (bytes?.length) source.enqueue(bytes.slice());
    webHost.endOfBody('response.body', () => source.requestClose());
  })));
  if (signal) require('abort').whenAborted(signal, () => sourceOf(stream).fail(signal.reason));
  if (signal?.aborted) sourceOf(stream).fail(signal.reason);
  if (content.isUsed) stream.getReader();
  return stream;
}

/**
 * @template Result
 * @param {Body} message
 * @param {string} method
 * @param {(bytes: Uint8Array) => Result} convert
 * @returns {Promise<Result>}
 */
function read(message, method, convert) {
  const [content, owner] = [contentOf(message), String(Reflect.get(message, Symbol.toStringTag))];
  const api = `${owner.toLowerCase()}.${method}`;
  return new Promise((resolve, reject) => {
    /** @param {unknown} [failure] */
    function finish(failure, bytes = content.bytes) {
      try {
        if (content.signal?.aborted || failure) reject(content.signal?.reason ?? failure);
        else resolve(convert(bytes?.slice() ?? new Uint8Array()));
      } catch (error) {
        reject(error);
      }
    }
    if (isUsed(content) || content.stream?.locked) throw errors().bodyAlreadyRead([owner, method], !isUsed(content));
    content.isUsed = content.bytes !== null;
    if (content.form) host.assume('web.form-body');
    if (content.stream && !content.isStreamed) content.stream.getReader();
    if (content.stream && content.isStreamed) webHost.readStream(api, content.stream, (failure, chunks) => finish(failure, require('blob').join(chunks)));
    else if (content.bytes === null) finish();
    else if (content.signal?.aborted) webHost.abandonBody(api, finish);
    else if (content.arrive) content.arrive(api, finish);
    // A clone reads through one more stream.
    else webHost.readBody(api, finish, content.isCloned ? 2 : 1);
  });
}

/** @param {Uint8Array} bytes */
const decode = (bytes) => textOf(bytes).replace(/^\ufeff/, '');

/**
 * @param {Body} message
 * @param {Uint8Array} bytes
 */
function formOf(message, bytes) {
  const isEncoded = message.headers.get('content-type')?.startsWith('application/x-www-form-urlencoded');
  const entries = contentOf(message).form ?? (isEncoded ? new (require('search-params').URLSearchParams)(decode(bytes)) : host.stop('web.multipart'));
  const form = new (require('form-data').FormData)();
  for (const [name, value] of entries) form.append(name, value);
  return form;
}

class Body {
  /** @returns {Headers} */
  get headers() { throw new TypeError('Illegal invocation'); }
  get bodyUsed() { return isUsed(contentOf(this)); }

  get body() {
    const content = contentOf(this);
    return content.bytes && (content.stream ??= streamFor(content));
  }

  text() { return read(this, 'text', decode); }
  json() { return read(this, 'json', (bytes) => JSON.parse(decode(bytes))); }
  bytes() { return read(this, 'bytes', (bytes) => bytes); }
  arrayBuffer() { return read(this, 'arrayBuffer', (bytes) => bytes.buffer); }
  blob() { return read(this, 'blob', (bytes) => new (require('blob').Blob)([bytes], { type: this.headers.get('content-type')?.replace('; ', ';') })); }
  formData() { return read(this, 'formData', (bytes) => formOf(this, bytes)); }
}

/**
 * @template {Body} Message
 * @param {Message} original
 * @param {Message} copy
 */
function shareContent(original, copy) {
  const content = contentOf(original);
  if (isUsed(content) || content.stream?.locked) throw errors().cloneOfUsedBody(original.constructor.name);
  const [mine, theirs] = content.stream && content.isStreamed ? content.stream.tee() : [];
  contents.set(copy, { ...Object.assign(content, { isCloned: true, stream: mine }), stream: theirs });
  return copy;
}

module.exports = { Body, contents, contentOf, extract, shareContent };
