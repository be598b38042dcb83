console.log('start');

setTimeout(() => {
  console.log('timer');
  setTimeout(() => console.log('after'), 0);
  Promise.reject(new Error('lost'));
  queueMicrotask(() => console.log('microtask'));
}, 0);

console.log('end');
