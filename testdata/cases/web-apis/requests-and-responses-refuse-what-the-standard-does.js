// models: browser node
// A request takes the body of the one that it is made from, and a body or a header that cannot be sent is refused.
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, JSON.stringify(error.message));
  }
}
const first = new Request('http://localhost/', { method: 'POST', body: 'text', redirect: 'manual' });
const copy = first.clone();
console.log(first.bodyUsed, copy.redirect, new Request('http://localhost/').redirect);
const second = new Request(first);
console.log(first.bodyUsed, second.bodyUsed, second.redirect, copy.bodyUsed);
attempt(() => new Request(first));
attempt(() => new Request(first, { body: 'other' }).bodyUsed);
attempt(() => new Response('', { status: 204 }));
attempt(() => new Response(null, { status: 204 }).status);
attempt(() => new Headers().append('name', 'two\nlines'));
attempt(() => new Headers().set('two words', 'value'));
attempt(() => new Headers().get('two words'));
second.text().then(console.log).then(() => copy.text()).then(console.log);
