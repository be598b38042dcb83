// models: browser
// Only a port's first message is queued at once. The rest queue up behind everything else when it has run.
const [a, b] = [new MessageChannel(), new MessageChannel()];
a.port1.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
b.port2.postMessage('b1');
a.port2.postMessage('a1');
setTimeout(() => console.log('timer 1'));
b.port2.postMessage('b2');
a.port2.postMessage('a2');
b.port2.postMessage('b3');
setTimeout(() => console.log('timer 2'));
const waiting = new MessageChannel();
waiting.port1.addEventListener('message', ({ data }) => console.log(data));
waiting.port2.postMessage('held until start');
setTimeout(() => { console.log('start'); waiting.port1.start(); });
