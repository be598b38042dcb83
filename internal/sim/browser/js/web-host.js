// How the shared Web APIs reach the browser's loop.

const page = require('native/page');
const tasks = require('native/tasks');

/**
 * Blobs are kept by the browser's main process.
 * @type {ReturnType<typeof import('in-order').newPipe> | undefined}
 */
let askForBlob;

/** @type {import('host-parts').WebHost} */
const webHost = {
  afterListener: page.cleanUp,
  reportListenerError: host.reportError,

  startTimeout(expire, delay) {
    if (!(delay >= 0 && delay < Infinity)) throw new TypeError("Failed to execute 'timeout' on 'AbortSignal': Value is outside the 'unsigned long long' value range.");
    tasks.timer('AbortSignal.timeout', expire, Math.trunc(delay));
  },

  ports: () => require('pipe-port'),
  streams: () => require('stream-timing'),

  readBlob: (api, callback) => (askForBlob ??= require('in-order').newPipe('task', 0.2, 30))(api, callback),

  feedBlob: (source, _parts, whole) => webHost.readBlob('blob.stream', () => {
    if (whole().length > 0) source.enqueue(whole());
    webHost.endOfBody('blob.stream', () => source.requestClose());
  }, 1, false),

  collectForm(formData, form, submitter) {
    const isForm = form instanceof require('dom/document').Element && form.localName === 'form';
    if (isForm) require('dom/forms').collect(formData, form, submitter);
    return isForm;
  },

  streamBody: (bytes) => require('streams/fed').fedStream((source) => {
    if (bytes.length > 0) source.enqueue(bytes.slice());
    source.requestClose();
  }),

  readStream: (api, stream, callback) => require('streams/fed').readAll(stream, (failure, chunks) => tasks.message(api, () => callback(failure, chunks))),
  endOfBody: (api, callback) => tasks.arrive(api, callback, 'network', 0, 5),

  readBody: (api, callback, streams) => tasks.message(api, streams === 1 ? callback : () => webHost.readBody(api, callback, streams - 1)),
  abandonBody: (_api, callback) => callback(),
  restOfBody: tasks.body,
  decodeDataURL: tasks.body,
  askOwnServer: () => false,
};

module.exports = webHost;
