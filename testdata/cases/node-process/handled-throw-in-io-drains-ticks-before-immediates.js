// models: node node10
// Ticks left by an I/O callback that threw run when the check phase begins; in Node 10 only after its immediates.
const fs = require('fs');
process.on('uncaughtException', (error) => console.log('caught', error.code));
fs.readFile(`${__dirname}/_absent.txt`, (error) => {
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
  throw error;
});
