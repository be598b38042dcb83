const { SizedQueue, timing } = require('streams/queue');
const { Reader, Source } = require('streams/source');

/**
 * Makes two streams that each give what one does.
 * @param {Source} source
 */
function tee(source) {
  const reader = new Reader(source);
  /** @type {Map<number, unknown>} */
  const reasons = new Map();
  const cancelled = Promise.withResolvers();
  let [isReading, readsAgain] = [false, false];

  /** @param {(branch: Source) => void} end */
  function finish(end) {
    branches.forEach(end);
    if (reasons.size < 2) cancelled.resolve(undefined);
  }

  function pull() {
    if (isReading) {
      readsAgain = timing.teeRemembersPulls;
      return Promise.resolve();
    }
    isReading = true;
    reader.read({
      chunk: (chunk) => host.microtask('tee', () => {
        [isReading, readsAgain] = [timing.teeRemembersPulls, false];
        for (const branch of branches) branch.enqueue(chunk);
        if (timing.teeRemembersPulls) isReading = false;
        if (readsAgain) pull();
      }),
      close: () => timing.closeTee(() => {
        isReading = false;
        finish((branch) => branch.requestClose());
      }),
      error: () => (isReading = false),
    });
    return Promise.resolve();
  }

  /** @type {Source[]} */
  const branches = [0, 1].map((index) => new Source(new SizedQueue(undefined, 1), {
    pull,
    cancel(reason) {
      if (reasons.set(index, reason).size === 2) cancelled.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
      return cancelled.promise;
    },
  }).start());
  reader.closed.promise.catch((error) => finish((branch) => branch.fail(error)));
  return branches;
}

module.exports = { tee };
