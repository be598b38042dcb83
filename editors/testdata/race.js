const fs = require('node:fs');

console.log('start');

setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));

setTimeout(() => {
  fs.readFile(__filename, () => console.log('file'));
}, 100);
