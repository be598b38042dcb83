// models: browser
// races: browser
// After three due timers a task that was queued at once gets a turn, unless the browser has one of its own.
setTimeout(() => {
  for (let index = 1; index <= 5; index++) {
    setTimeout(() => {
      console.log('timer', index);
      if (index === 1) setTimeout(() => console.log('0 ms timer'), 0);
    }, 20);
  }
  for (const end = Date.now() + 40; Date.now() < end; );
}, 100);
