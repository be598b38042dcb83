// Answers that come from another process through one pipe. Each takes an unknown time, but none
// overtakes another.

const tasks = require('native/tasks');

/**
 * Makes a function that asks for one such answer, which takes between least and most milliseconds.
 * @param {Parameters<typeof tasks.arrive>[2]} queue
 * @param {number} least
 * @param {number} most
 */
function newPipe(queue, least, most) {
  /** @type {{callback: () => void, api: string, since?: number}[]} */
  const asked = [];

  /** @param {number} soonest */
  function awaitNext(soonest) {
    const { api, callback, since } = asked[0];
    tasks.arrive(api, () => {
      try {
        callback();
      } finally {
        asked.shift();
        if (asked.length > 0) awaitNext(0);
      }
    }, queue, soonest, soonest === 0 ? most / 4 : most, since);
  }

  return (/** @type {string} */ api, /** @type {() => void} */ callback) => {
    // One that may come at once can be queued ahead of a task that the program asks for next.
    if (asked.push({ api, callback, since: least === 0 ? tasks.count() : undefined }) === 1) awaitNext(least);
  };
}

module.exports = { newPipe };
