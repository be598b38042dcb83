requestAnimationFrame(() => {
  console.log('frame');
  setTimeout(() => {
    console.log('timeout');
  });
  queueMicrotask(() => {
    console.log('microtask');
  });
});

requestAnimationFrame(() => {
  console.log('same frame');
});
