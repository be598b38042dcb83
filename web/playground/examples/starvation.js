setTimeout(() => console.log('timeout'), 0);

function again() {
  queueMicrotask(again);
}

again();
console.log('end');
