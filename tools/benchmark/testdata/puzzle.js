console.log('start');
async function load(name) {
  console.log('loading', name);
  await null;
  console.log('loaded', name);
  return name;
}
setTimeout(() => {
  console.log('timeout');
  Promise.resolve().then(() => console.log('promise in timeout'));
}, 0);
setImmediate(() => {
  console.log('immediate');
  process.nextTick(() => console.log('tick in immediate'));
});
setTimeout(() => {
  console.log('later');
}, 5);
new Promise((resolve) => {
  console.log('executor');
  resolve(1);
})
  .then((value) => {
    console.log('then', value);
    return Promise.resolve(value + 1);
  })
  .then((value) => console.log('adopted', value));
load('a').then((name) => console.log('done', name));
process.nextTick(() => console.log('tick'));
console.log('end');
