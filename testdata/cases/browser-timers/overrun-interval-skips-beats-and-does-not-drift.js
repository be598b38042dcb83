// models: browser
// An interval's next beat was set before its callback blocked, so it is due ahead of a longer timer.
let round = 0;
const id = setInterval(() => {
  console.log('round', ++round);
  if (round === 3) clearInterval(id);
  if (round > 1) return;
  setTimeout(() => console.log('140 ms timer'), 140);
  for (const end = Date.now() + 220; Date.now() < end; );
  setTimeout(() => console.log('0 ms timer'), 0);
}, 100);
