setTimeout(() => console.log('timeout'), 0);

function again() {
  Promise.resolve().then(again);
}

again();
console.log('end');
