// models: node
// A store follows the ticks, promises and immediates that are made inside run.
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();
for (const name of ['left', 'right']) {
  storage.run(name, async () => {
    setImmediate(() => console.log('immediate', storage.getStore()));
    process.nextTick(() => console.log('tick', storage.getStore()));
    await null;
    console.log('await', storage.getStore());
  });
}
console.log('outside', storage.getStore());
