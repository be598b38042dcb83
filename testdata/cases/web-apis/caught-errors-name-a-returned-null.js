// models: browser node
// A call that returns null, as a query for a missing element does, is not reported as undefined.
const maybe = { find: () => null };
for (const mistake of [() => 'a'.match(/b/).index, () => maybe.find().open(), () => [].pop().name]) {
  try { mistake(); } catch (error) { console.log(error.message); }
}
console.log(`${maybe.lost?.find().name} ${maybe.find()?.name.trim().length}`);
