// models: browser
// An error that nobody cancels passes from the worker to its Worker object, and on to the window.
const start = (body, options) => new Worker(URL.createObjectURL(new Blob([`(${body})()`], { type: 'text/javascript' })), options);
const worker = start(function () {
  self.addEventListener('error', (event) => postMessage(`inside: ${event.error.name}`));
  throw new RangeError('bad');
});
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = (event) => console.log('object:', event.message);
addEventListener('error', (event) => console.log('window:', event.message, String(event.error)));
console.log('page script');
