// How the shared Web APIs reach Node's loop.

const { afterMicrotasks } = require('interface');

const loopback = /^http:\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])[:/]/;

/** @type {import('host-parts').WebHost} */
const webHost = {
  afterListener() {},

  reportListenerError(error) {
    require('native/loop').tick('EventTarget', () => {
      throw error;
    });
  },

  startTimeout(expire, delay) {
    if (typeof delay !== 'number') throw Object.assign(new TypeError('The "delay" argument must be of type number.'), { code: 'ERR_INVALID_ARG_TYPE' });
    if (delay !== delay >>> 0) throw Object.assign(new RangeError('The value of "delay" is out of range.'), { code: 'ERR_OUT_OF_RANGE' });
    require('native/timers').setTimeout(expire, delay).unref();
  },

  ports: () => require('web/handle-port'),
  streams: () => require('web/stream-timing'),

  readBlob: (api, callback, parts, isConverted) => afterMicrotasks(Math.max(2 * parts - 1, 0) + Number(isConverted), api, callback),

  // Each part takes a turn of the loop, and so does the step to the next.
  feedBlob(source, [first, ...rest], whole) {
    if (!first) return source.requestClose();
    if (first.length > 0) source.enqueue(first.slice());
    const { setImmediate } = require('native/timers');
    const goOn = () => webHost.feedBlob(source, rest, whole);
    setImmediate(rest.length > 0 ? () => setImmediate(goOn) : goOn);
  },

  collectForm: () => false,

  streamBody(bytes) {
    const stream = require('streams/fed').fedStream(() => {});
    const source = require('streams/readable').sourceOf(stream);
    if (bytes.length > 0) source.enqueue(bytes.slice());
    host.microtask('response.body', () => source.requestClose());
    return stream;
  },

  readStream: (_api, stream, callback) => require('streams/fed').readAll(stream, callback),
  endOfBody: (api, callback) => afterMicrotasks(1, api, callback),

  readBody: (api, callback, streams) => afterMicrotasks(2 * streams, api, callback),
  abandonBody: (api, callback) => afterMicrotasks(1, api, callback),
  // The parser resumes on a tick.
  restOfBody: (api, callback) => require('native/loop').tick(api, () => afterMicrotasks(3, api, callback)),
  decodeDataURL: (api, callback) => afterMicrotasks(2, api, callback),

  askOwnServer(request, resolve, reject) {
    if (!require('native/web-files').isLoaded('modules/net') || !loopback.test(request.url)) return false;
    require('internal/fetch-over-http').send(request, resolve, reject);
    return true;
  },
};

module.exports = webHost;
