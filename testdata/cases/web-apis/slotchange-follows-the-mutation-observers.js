// models: browser
const card = document.body.appendChild(document.createElement('div'));
const root = card.attachShadow({ mode: 'open' });
root.innerHTML = '<slot name="title"></slot><slot></slot>';
root.addEventListener('slotchange', ({ target }) => console.log('slotchange', target.name, target.assignedNodes().length));
new MutationObserver(() => console.log('observer')).observe(card, { childList: true });

queueMicrotask(() => console.log('microtask before'));
card.append(document.createElement('h1'), 'text');
queueMicrotask(() => console.log('microtask after'));
setTimeout(() => {
  card.firstChild.slot = 'title';
  console.log('moved to', card.firstChild.assignedSlot.name);
});
