// models: node
// The option redirect decides what fetch does with a 302.
const server = require('node:http').createServer((request, response) => {
  response.writeHead(request.url === '/' ? 302 : 413, { location: '/moved', connection: 'close' }).end();
});
server.listen(0, '127.0.0.1', async () => {
  for (const redirect of [undefined, 'manual', 'error']) {
    await fetch(`http://127.0.0.1:${server.address().port}/`, { redirect }).then(
      (response) => console.log(response.status, response.statusText, response.redirected),
      (error) => console.log(error.message, error.cause.message),
    );
  }
  server.close();
});
