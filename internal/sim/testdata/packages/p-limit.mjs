import pLimit from 'p-limit';

const limit = pLimit(2);
const job = (name, turns) => limit(async () => {
  console.log('start', name, limit.activeCount, limit.pendingCount);
  for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
  console.log('end', name);
  return name;
});
for (let tick = 1, ruler = Promise.resolve(); tick <= 6; tick++) ruler = ruler.then(() => console.log('tick', tick));
console.log(await Promise.all([job('a', 3), job('b', 1), job('c', 1), job('d', 0)]));
