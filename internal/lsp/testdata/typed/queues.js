const say = (...words) => console.log(...words);
async function 读取(name) {
  say('读取 😀', name);
  await new Promise((resolve) => setTimeout(resolve, 5));
  console.log(`read ${name}`);
}
for (let i = 0; i < 2; i++) {
  读取(i).then(() => console.log('then', i));
}
let beats = 0;
const timer = setInterval(() => {
  console.log('beat');
  if (++beats === 2) clearInterval(timer);
}, 20);
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
// tick, timeout, immediate
