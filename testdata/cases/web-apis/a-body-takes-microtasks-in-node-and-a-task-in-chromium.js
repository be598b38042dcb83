// models: browser node
// Reading a body takes microtasks in Node and a task in Chromium. A refused fetch takes no task in either.
async function count(name, start) {
  let ticks = 0;
  let isSettled = false;
  const report = (result) => { isSettled = true; console.log(name, ticks < 40 ? `${ticks} ticks` : 'a task', result instanceof Error ? result.name : JSON.stringify(result)); };
  const settled = start().then(report, report);
  for (; !isSettled && ticks < 40; ticks++) await null;
  await settled;
}
(async () => {
  await count('text', () => new Response('é').text());
  await count('json', () => new Request('http://a.test/', { method: 'POST', body: '[1]' }).json());
  await count('no body', () => new Response().text());
  await count('bad JSON', () => new Response('x').json());
  await count('clone', () => new Response('x').clone().text());
  await count('read twice', () => { const response = new Response('x'); response.text(); return response.text(); });
  await count('aborted before', () => fetch('data:,x', { signal: AbortSignal.abort() }));
  await count('aborted after', () => { const controller = new AbortController(); const response = fetch('data:,x', { signal: controller.signal }); controller.abort(); return response; });
  await count('bad URL', () => fetch('http://'));
  await count('GET with a body', () => fetch('data:,x', { body: 'x' }));
  await count('data URL', () => fetch('data:,x'));
  console.log(await (await fetch('data:text/plain;base64,aGk=')).text());
})();
