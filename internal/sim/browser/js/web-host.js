// How the shared Web APIs reach the browser's loop.

const page = require('native/page');
const tasks = require('native/tasks');

/** @type {import('host-parts').WebHost} */
const webHost = {
  afterListener: page.cleanUp,
  reportListenerError: host.reportError,

  startTimeout(expire, delay) {
    if (!(delay >= 0 && delay < Infinity)) throw new TypeError("Failed to execute 'timeout' on 'AbortSignal': Value is outside the 'unsigned long long' value range.");
    tasks.timer('AbortSignal.timeout', expire, Math.trunc(delay));
  },

  ports: () => require('pipe-port'),

  readBody: (api, callback, streams) => tasks.message(api, streams === 1 ? callback : () => webHost.readBody(api, callback, streams - 1)),
  abandonBody: (_api, callback) => callback(),
  restOfBody: tasks.body,
  decodeDataURL: tasks.body,
  askOwnServer: () => false,
};

module.exports = webHost;
