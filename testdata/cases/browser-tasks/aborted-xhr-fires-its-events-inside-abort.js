// models: browser
// abort runs the listeners before it returns, so their microtasks wait for the script.
const request = new XMLHttpRequest();
for (const type of ['readystatechange', 'abort', 'load', 'loadend']) {
  request.addEventListener(type, () => {
    console.log(type, request.readyState);
    queueMicrotask(() => console.log('microtask of', type));
  });
}
request.open('GET', '_data.json');
request.send();
request.abort();
console.log('abort returned', request.readyState);
