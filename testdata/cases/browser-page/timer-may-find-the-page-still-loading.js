// models: browser
// races: browser
// A program that asks late how far loading has got may get either answer.
setTimeout(() => {
  console.log(document['ready' + 'State']);
  addEventListener('load', () => console.log('load'));
});
