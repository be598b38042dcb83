// models: browser
// A worker has a loop of its own, so the page's timer fires while the worker computes.
const start = (body, options) => new Worker(URL.createObjectURL(new Blob([`(${body})()`], { type: 'text/javascript' })), options);
const worker = start(function () {
  postMessage('begun');
  for (const end = Date.now() + 250; Date.now() < end;);
  postMessage(`done in ${typeof window} ${self.name}`);
}, { name: 'busy' });
worker.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'begun') setTimeout(() => console.log('page timer'), 50);
};
console.log('page script');
