const messages = [];

function scheduleEverythingThatThisLessonNeeds(label) {
  setTimeout(function theTimerWithARatherLongName() { console.log(label, 'https://example.com/a/very/long/address/that/has/no/space/in/it?at=all'); }, 1500);
  for (const index of [1, 2, 3, 4]) queueMicrotask(() => messages.push(index));
}

const descend = (depth) => (depth > 0 ? descend(depth - 1) : scheduleEverythingThatThisLessonNeeds('deep'));
descend(6);
setTimeout(() => console.log('one'), 1); setTimeout(() => console.log('zero'), 0);
