// models: node
// A full stream emits drain before the callback of the write that emptied it, and finishes on ticks after that.
const { Writable } = require('stream');
const sink = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => setImmediate(done) });
console.log('room', sink.write('abc', () => console.log('written')));
sink.on('drain', () => {
  console.log('drain');
  sink.end(() => console.log('ended'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
});
sink.on('close', () => console.log('close'));
