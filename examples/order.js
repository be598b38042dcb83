console.log('start');

setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('promise in timer 1'));
});
setTimeout(() => console.log('timer 2'));

Promise.resolve().then(() => console.log('promise'));
console.log('end');

// Output: start, end, promise, timer 1, promise in timer 1, timer 2
