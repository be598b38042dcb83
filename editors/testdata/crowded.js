console.log(1); console.log(2); console.log(3); console.log(4);
setTimeout(() => {
  console.log('https://example.com/a/very/long/address/that/has/no/space/in/it/and/goes/on/for/a/good/while?page=1&size=20');
  Promise.resolve().then(() => console.log('the microtask of the first timer'));
});
setTimeout(() => console.log('the second timer'));
