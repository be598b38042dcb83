const async = require('async');

const queue = async.queue((name, done) => {
  console.log('work', name);
  setImmediate(done);
}, 2);
queue.drain(() => console.log('drained'));
queue.push(['a', 'b', 'c'], () => console.log('finished one'));
async.waterfall([(next) => process.nextTick(next, null, 1), async (value) => value + 1], (error, value) => console.log('waterfall', value));
async.mapSeries([1, 2], async (value) => value * 2).then(console.log);
Promise.resolve().then(() => console.log('promise'));
