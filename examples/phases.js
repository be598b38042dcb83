// Inside an I/O callback the same two calls do not race, because the check phase comes next.
const fs = require('fs');

fs.readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  console.log('read');
});

// Output: read, tick, promise, immediate, timeout
