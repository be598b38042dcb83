console.log('start');

setTimeout(() => {
  console.log('timer');
  Promise.resolve().then(() => console.log('then in timer'));
}, 10);

setTimeout(() => console.log('late timer'), 100);

async function load() {
  console.log('before await');
  await null;
  console.log('after await');
}

load().then(() => console.log('loaded'));

console.log('end');
