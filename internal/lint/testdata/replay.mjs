// Loads each module that it is given with fake imports, plays its witness, and prints what happened.

import { registerHooks } from 'node:module';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { witnesses } from './witnesses.mjs';

let current;

registerHooks({
  resolve: (specifier, context, next) =>
    context.parentURL === current?.url && !specifier.startsWith('node:') ? { url: `fake:${current.url}`, shortCircuit: true } : next(specifier, context),
  load(url, context, next) {
    if (!url.startsWith('fake:')) return next(url, context);
    const exports = Object.keys(globalThis.fakes).map((name) => `const _${name} = fakes.${name}; export { _${name} as ${name} };`);
    return { format: 'module', source: exports.join('\n'), shortCircuit: true };
  },
});

/** Notes the lines of the module that led to a fake. */
function noteLines() {
  for (const frame of new Error().stack.split('\n').filter((frame) => frame.includes(current.url))) {
    current.lines.push(Number(/:(\d+):\d+\)?$/.exec(frame)[1]));
  }
}

const stage = {
  /** Gives the module its imports, whichever files it asks them of. */
  load(fakes) {
    globalThis.fakes = fakes;
    return import(current.url);
  },
  /** Makes an outside function whose calls stay pending until the witness answers them. */
  outside() {
    const call = (...values) => {
      noteLines();
      const operation = { values, ...Promise.withResolvers() };
      call.calls.push(operation);
      return operation.promise;
    };
    call.calls = [];
    return call;
  },
  /** Lets everything run that can. */
  turn: () => new Promise((resolve) => setImmediate(resolve)),
  /** Answers the calls of some outside functions in their order, until no more come. */
  async answerAll(functions, answer = () => undefined) {
    for (;;) {
      await stage.turn();
      const pending = functions.flatMap((outside) => outside.calls).find((operation) => !operation.isAnswered);
      if (!pending) return;
      pending.isAnswered = true;
      pending.resolve(answer(...pending.values));
    }
  },
  /** Says what has become of a promise, once everything has run that can. */
  stateOf: (promise) => Promise.race([promise.then(() => 'fulfilled', () => 'rejected'), stage.turn().then(() => 'pending')]),
};

const outcomes = {};
for (const file of process.argv.slice(2)) {
  current = { url: pathToFileURL(file).href, lines: [] };
  const isBad = await witnesses[basename(file).split('.')[0]](stage);
  outcomes[basename(file)] = { isBad, lines: current.lines };
}
console.log(JSON.stringify(outcomes));
