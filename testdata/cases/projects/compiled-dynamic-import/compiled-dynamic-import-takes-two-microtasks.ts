// models: node
// With module commonjs, import() is a require inside a promise job.
import('./_plain.js').then((plain) => console.log('loaded', plain.default.name, plain.name));
let turns = Promise.resolve();
for (let turn = 1; turn <= 3; turn++) turns = turns.then(() => console.log('microtask', turn));
