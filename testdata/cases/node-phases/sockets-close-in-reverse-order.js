// models: node
// The close phase reports the handle that was closed last first.
const net = require('net');
const server = net.createServer((peer) => peer.resume());
server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const first = net.connect(port, '127.0.0.1').on('close', () => console.log('first closed'));
  const second = net.connect(port, '127.0.0.1').on('close', () => console.log('second closed'));
  second.on('connect', () => {
    first.destroy();
    second.destroy();
    server.close();
    setImmediate(() => console.log('immediate'));
  });
});
