// models: node
// fetch reaches the program's own server.
const server = require('node:http').createServer((request, response) => {
  request.on('data', (chunk) => console.log('server got', request.method, request.url, `${chunk}`));
  request.on('end', () => response.writeHead(201, { 'x-answer': 'yes', connection: 'close' }).end('{"made":true}'));
});
server.listen(0, '127.0.0.1', async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/things?a=1`, { method: 'POST', body: 'hello' });
  console.log(response.status, response.statusText, response.headers.get('x-answer'), await response.json());
  server.close();
});
