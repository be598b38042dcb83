const { AbortError, invalidType } = require('internal/errors');
const timers = require('native/timers');

/** @typedef {{signal?: Events.Signal, ref?: boolean}} Options */

/** @param {unknown} delay */
function checkDelay(delay) {
  if (delay !== undefined && typeof delay !== 'number' && host.rules.sleepChecksDelay) throw invalidType('delay', 'of type number', delay);
}

/**
 * @param {(resolve: (value: unknown) => void) => timers.Timer} start
 * @param {(handle: timers.Timer) => void} clear
 * @param {Options} options
 */
function wait(start, clear, { signal, ref = true }) {
  if (signal?.aborted) return Promise.reject(new AbortError(signal));
  let cancel = () => {};
  const waited = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    cancel = () => {
      clear(handle);
      reject(new AbortError(signal));
    };
  });
  if (!signal) return waited;
  signal.addEventListener('abort', cancel);
  // Node's tamper-proof `finally` copies the promise on the way in and out, a microtask each.
  return waited
    .then()
    .finally(() => signal.removeEventListener('abort', cancel))
    .then();
}

/**
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
function setTimeout(delay, value, options = {}) {
  return wait(
    (resolve) => {
      checkDelay(delay);
      return timers.setTimeout(resolve, delay, value);
    },
    timers.clearTimeout,
    options,
  );
}

/**
 * @param {unknown} [value]
 * @param {Options} [options]
 */
function setImmediate(value, options = {}) {
  return wait((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);
}

/**
 * Beats that come while the consumer is busy are owed, and yielded without waiting.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, { signal, ref = true } = {}) {
  checkDelay(delay);
  let owed = 0;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  const interval = timers.setInterval(() => {
    owed += 1;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    timers.clearInterval(interval);
    wake?.(Promise.reject(new AbortError(signal)));
  };
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed -= 1) yield value;
    }
    throw new AbortError(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
