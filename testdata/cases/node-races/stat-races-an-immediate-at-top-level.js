// models: node node10
// races: node node10
// One system call may or may not be back by the first poll phase.
const fs = require('fs');
fs.stat(__filename, () => console.log('stat'));
setImmediate(() => console.log('immediate'));
