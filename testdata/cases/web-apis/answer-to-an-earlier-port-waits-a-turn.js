// models: node
// A poll phase drains ports in the order they were made, so an answer to an earlier port waits a turn.
const { port1, port2 } = new MessageChannel();
const other = new MessageChannel();
other.port1.once('message', console.log);
other.port2.postMessage('posted first, to the last port');
port1.on('message', (count) => { console.log('port1', count); port1.postMessage(count + 1); });
port2.on('message', (count) => { console.log('port2', count); if (count < 4) port2.postMessage(count + 1); else port2.close(); });
port1.on('close', () => console.log('port1 closed'));
port2.on('close', () => console.log('port2 closed'));
port2.postMessage(1);
(function turn(number) { if (number < 5) setImmediate(() => { console.log('turn', number); turn(number + 1); }); })(1);
