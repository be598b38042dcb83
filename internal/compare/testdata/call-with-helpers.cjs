// Calls each function whose source is on standard input several times, with real helpers that answer
// in different ways, and prints what every call did in order.
const { inspect } = require('node:util');

const callsOfEach = 12;
let seed = 1;
let outstanding = 0;
const pick = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];

const inTask = (schedule) => (action) => {
  outstanding++;
  schedule(() => {
    outstanding--;
    action();
  });
};
const tasks = [setImmediate, (action) => setImmediate(setImmediate, action), (action) => setTimeout(action, 1)].map(inTask);
const afterMicrotasks = (count) => (action) => (count === 0 ? action() : queueMicrotask(() => afterMicrotasks(count - 1)(action)));
const ways = [...tasks, ...[0, 1, 3].map(afterMicrotasks), process.nextTick];

async function call(source) {
  const passages = [];
  let result;
  const pass = (kind, text) => {
    // The Function constructor puts two lines before the source.
    const line = new Error().stack.split('\n')[3].match(/:(\d+):\d+\)?$/)[1] - 2;
    passages.push({ kind, text, line, hasReturned: result !== undefined && !inspect(result).includes('<pending>') });
  };
  const helpers = {
    ask: () => (pass('call'), new Promise(pick(ways))),
    read: (callback) => (pass('call'), pick(tasks)(() => callback(null))),
  };
  const exported = {};
  new Function('exports', 'require', 'console', source)(exported, () => helpers, { log: (text) => pass('log', text) });
  setImmediate(() => (result = exported.f()));
  for (let quietTurns = 0; quietTurns < 3; quietTurns = outstanding > 0 ? 0 : quietTurns + 1) await new Promise(setImmediate);
  return passages;
}

(async () => {
  const runs = [];
  for (const source of JSON.parse(require('node:fs').readFileSync(0, 'utf8'))) {
    runs.push([]);
    while (runs.at(-1).length < callsOfEach) runs.at(-1).push(await call(source));
  }
  console.log(JSON.stringify(runs));
})();
