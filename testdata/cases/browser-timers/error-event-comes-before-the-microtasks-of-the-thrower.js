// models: browser
// The error event fires while the failed script still counts as running, so no microtask precedes it.
addEventListener('error', (event) => {
  console.log('first listener:', event.message);
  queueMicrotask(() => console.log('microtask of the listener'));
});
addEventListener('error', () => console.log('second listener'));
setTimeout(() => {
  queueMicrotask(() => console.log('microtask of the timer'));
  throw new Error('broken timer');
}, 0);
