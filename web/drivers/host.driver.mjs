// The plainest host of static files: it compresses nothing, sets no header but the type, and has the
// playground in a folder.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Serves a folder on loopback. `send` can hold a file back. */
export async function host(folder, send = (_name, content, response) => response.end(content)) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const name = /^\/learn\/([\w.-]*)$/.exec(request.url)?.[1];
    requests.push(name);
    try {
      const content = await readFile(path.join(folder, name === '' ? 'index.html' : name));
      response.setHeader('Content-Type', types[path.extname(name) || '.html'] ?? 'application/octet-stream');
      await send(name, content, response);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${server.address().port}/learn/`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
