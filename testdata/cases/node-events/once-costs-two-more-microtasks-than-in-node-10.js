// models: node node10
// events.once is an async function that returns a promise, which Node 10's was not.
const EventEmitter = require('events');
const source = new EventEmitter();
EventEmitter.once(source, 'ready').then(() => console.log('once'));
source.emit('ready');
Promise.resolve()
  .then(() => console.log('first'))
  .then(() => console.log('second'))
  .then(() => console.log('third'));
