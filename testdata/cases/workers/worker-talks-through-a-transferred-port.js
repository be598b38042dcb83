// models: browser
// A port and a buffer move to the worker, with the message that was waiting in the port.
const start = (body, options) => new Worker(URL.createObjectURL(new Blob([`(${body})()`], { type: 'text/javascript' })), options);
const worker = start(function () {
  onmessage = ({ data, ports: [port] }) => {
    port.onmessage = (event) => port.postMessage(new Map([[event.data, data.buffer.byteLength]]));
  };
});
const { port1, port2 } = new MessageChannel(), buffer = new ArrayBuffer(8);
port1.postMessage('early');
worker.postMessage({ buffer }, [port2, buffer]);
port1.onmessage = ({ data }) => {
  console.log([...data].join());
  if (data.has('early')) port1.postMessage('late');
};
console.log('left', String(buffer.byteLength));
