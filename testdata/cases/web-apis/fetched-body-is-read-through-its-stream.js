// models: browser
// The stream of a response gives its bytes, and then ends.
fetch('_letters.txt').then(async ({ body }) => {
  const reader = body.getReader();
  reader.closed.then(() => console.log('closed'));
  for (let next = await reader.read(); !next.done; next = await reader.read()) console.log(new TextDecoder().decode(next.value).trim());
  console.log('done');
});
