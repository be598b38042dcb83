// models: browser
// close lets the running task and its microtasks end. terminate drops even the messages on their way.
const start = (body, options) => new Worker(URL.createObjectURL(new Blob([`(${body})()`], { type: 'text/javascript' })), options);
const closing = start(function () {
  setTimeout(() => postMessage('timer'));
  close();
  Promise.resolve().then(() => postMessage('microtask'));
  postMessage('after close');
});
closing.onmessage = ({ data }) => {
  console.log(data);
  if (data !== 'microtask') return;
  const endless = start(function () { setInterval(() => postMessage('beat'), 5); });
  endless.onmessage = (event) => {
    console.log(event.data);
    endless.terminate();
  };
};
