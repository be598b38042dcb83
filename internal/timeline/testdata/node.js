const fs = require('node:fs');

fs.readFile(__filename, function onRead() {
  setTimeout(() => console.log('timeout'), 50);
  setImmediate(() => console.log('immediate'));
  Promise.resolve()
    .then(() => console.log('promise 1'))
    .then(() => console.log('promise 2'));
  process.nextTick(() => console.log('tick'));
  finish();
});

function finish() {
  console.log('read');
  return true;
}
