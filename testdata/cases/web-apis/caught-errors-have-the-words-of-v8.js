// models: browser node
// The commonest TypeErrors read as V8's do, whether they are caught or become a rejection.
const missing = undefined;
const empty = null;
const shop = { shelf: { size: 1 } };
const mistakes = [
  () => missing.name, () => empty.name, () => shop.door.open(), () => missing[0], () => missing(), () => shop.close(), () => shop.shelf.size(),
  () => Promise.resolve().done(), () => new shop.shelf(), () => [].reduce(Math.max), () => JSON.parse(''),
  () => { throw new TypeError("Cannot read property 'own' of undefined"); },
];
for (const mistake of mistakes) try { mistake(); } catch (error) { console.log(`${error}`); }
for (const mistake of mistakes.slice(0, 2)) (async () => mistake())().catch(({ message }) => console.log(message));
