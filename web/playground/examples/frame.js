requestAnimationFrame(() => {
  console.log('frame');
  queueMicrotask(() => console.log('microtask'));
  setTimeout(() => console.log('timeout'));
});

requestAnimationFrame(() => {
  console.log('same frame');
  requestAnimationFrame(() => {
    console.log('next frame');
  });
});
