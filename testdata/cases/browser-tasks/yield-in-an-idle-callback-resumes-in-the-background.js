// models: browser
// scheduler.yield inherits its priority across await, and an idle callback's is the lowest.
requestIdleCallback(async () => {
  setTimeout(() => console.log('timer'), 0);
  await null;
  await scheduler.yield();
  console.log('resumed');
});
