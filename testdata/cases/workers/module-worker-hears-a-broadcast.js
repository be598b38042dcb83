// models: browser
// A module worker imports its files, and a broadcast crosses between threads.
const channel = new BroadcastChannel('news');
channel.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'listening') channel.postMessage('hello');
};
new Worker('_listening-worker.mjs', { type: 'module' });
console.log('page script');
