const watching = require('stream/finished');
const { isIterable, run } = require('stream/pipeline');

/** @param {...unknown} parameters the stages, and perhaps options */
const pipeline = (...parameters) => new Promise((resolve, reject) => {
  const last = parameters.at(-1);
  const options = typeof last === 'object' && last && !watching.isStream(last) && !isIterable(last) && !watching.isWebStream(last) ? /** @type {object} */ (parameters.pop()) : undefined;
  run(parameters, (/** @type {unknown} */ error, /** @type {unknown} */ value) => (error ? reject(error) : resolve(value)), options);
});

/** @param {Streams.Stream} stream @param {import('stream/finished').WatchOptions & {cleanup?: boolean}} [options] */
const finished = (stream, options) => new Promise((resolve, reject) => {
  const stop = watching.finished(stream, options ?? {}, (/** @type {unknown} */ error) => {
    if (options?.cleanup) stop();
    if (error) reject(error);
    else resolve(undefined);
  });
});

module.exports = { finished, pipeline };
