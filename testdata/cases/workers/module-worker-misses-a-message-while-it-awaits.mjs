// models: browser
const worker = new Worker(new URL('./_slow-worker.mjs', import.meta.url), { type: 'module' });
worker.postMessage('early');
worker.onmessage = ({ data }) => {
  console.log(data);
  if (data !== 'late') worker.postMessage('late');
};
