console.log('start');
setTimeout(() => console.log('timer'), 10);
Promise.resolve().then(() => console.log('promise'));
console.log('end');
