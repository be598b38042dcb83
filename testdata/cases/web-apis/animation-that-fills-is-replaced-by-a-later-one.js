// models: browser
const box = document.body.appendChild(document.createElement('div'));
const first = box.animate({ opacity: [0, 1] }, { duration: 20, fill: 'forwards' });
first.onremove = () => console.log('remove');
first.finished.then(() => {
  const second = new Animation(new KeyframeEffect(box, [{ opacity: 1 }, { opacity: 0 }], { duration: 20, fill: 'both' }));
  console.log(second.playState, document.getAnimations().length);
  second.play();
  second.onfinish = () => console.log('finish', box.getAnimations().length);
  second.finished.then(() => console.log('finished', first.replaceState));
});
