// Returning a promise from an async function costs two extra passes through the microtask queue.
async function returnsValue() {
  return 'value';
}
async function returnsPromise() {
  return Promise.resolve('promise');
}

returnsPromise().then((result) => console.log(result));
returnsValue().then((result) => console.log(result));
Promise.resolve()
  .then(() => console.log('pass 1'))
  .then(() => console.log('pass 2'))
  .then(() => console.log('pass 3'));

// Output: value, pass 1, pass 2, promise, pass 3
