// models: browser node
// A body can be read in any form, but only once.
(async () => {
  const response = new Response('event loop');
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) console.log(text, response.bodyUsed);
  await response.text().catch((error) => console.log(error.name));
  const file = new File(['ab', new Blob(['cd'])], 'letters.txt', { type: 'Text/Plain' });
  console.log(file.name, file.type, await file.slice(1, -1).text(), await new Response(structuredClone(file)).text());
  const streamed = new Response(file.stream());
  console.log(await streamed.clone().text(), String((await streamed.blob()).size));
  const form = await new Response(new URLSearchParams('a=1&a=2')).formData();
  form.set('file', file);
  console.log(form.getAll('a').join(), form.get('file').name);
  console.log(await (await fetch(URL.createObjectURL(file))).text());
})();
