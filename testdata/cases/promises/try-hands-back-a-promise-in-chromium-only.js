// models: browser node
// Node 24 resolves a new promise with the one that the callback returns. Chromium hands that one back.
const inner = Promise.resolve();
const outer = Promise.try(() => inner);
console.log(outer === inner ? 'same promise' : 'new promise');
outer.then(() => console.log('returned'));
Promise.try((word) => { throw new Error(word); }, 'thrown').catch((error) => console.log(error.message));
Promise.try('no function').catch((error) => console.log(error.name));
Promise.resolve().then(() => console.log('1')).then(() => console.log('2')).then(() => console.log('3'));
