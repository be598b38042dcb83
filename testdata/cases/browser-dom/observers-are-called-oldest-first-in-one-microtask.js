// models: browser
// The order of creation decides, not that of the mutations, and no microtask gets between two observers.
const [left, right] = [document.createElement('p'), document.createElement('p')];
const older = new MutationObserver(() => {
  console.log('older');
  queueMicrotask(() => console.log('microtask of older'));
});
const younger = new MutationObserver(() => console.log('younger'));
younger.observe(right, { attributes: true });
older.observe(left, { attributes: true });
right.title = 'first';
Promise.resolve().then(() => console.log('promise'));
left.title = 'second';
