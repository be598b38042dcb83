const promise = new Promise((resolve) => {
  console.log('executor');
  resolve('value');
  console.log('after resolve');
});

promise.then((value) => console.log(value));

console.log('end');
