// The runner goes from one of the program's functions to the next in microtasks alone. How many is not
// modelled, beyond the least that Node takes, so it is an assumption if the program has microtasks left by then.
const { context, hasMicrotasks, setContext } = require('native/loop');

/** @typedef {((resume: () => void) => void) & {isPending?(): boolean}} Wait calls back when there is reason to go on */
/** @typedef {Generator<Wait | undefined, void, void>} Steps */

/** With the one in which a function's end is noticed, this makes the four that Node takes at least. */
const leastMicrotasks = 3;

/** @type {(() => void)[]} */
const due = [];

/** @param {number} left */
function countDown(left) {
  if (left > 0) return host.microtask('node:test', () => countDown(left - 1));
  if (hasMicrotasks()) host.assume('node.test-microtasks');
  return due.splice(0).forEach((step) => step());
}

/** Runs a generator, which yields what to wait for, or nothing for only the microtasks. @param {Steps} steps */
function drive(steps) {
  const { done, value: wait } = steps.next();
  const captured = context();
  const resume = () => void (due.push(() => (setContext(captured), drive(steps))) === 1 && countDown(leastMicrotasks));
  if (wait) wait(resume);
  else if (!done) resume();
}

module.exports = { drive };
