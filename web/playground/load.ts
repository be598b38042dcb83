// Fetches the server, and keeps the playground for a visit with no network.

import { compile } from '../server/start';

/** Several playgrounds may share an origin. offline/worker.ts answers from whatever is kept. */
const cacheName = `loop-lsp ${new URL('.', location.href).pathname}`;

export interface Loaded {
  module: WebAssembly.Module;
  /** Stores every file, and resolves once a visit would work offline. */
  keep(): Promise<void>;
}

/** Downloads and compiles the server at once, and tells what part has arrived. */
export async function load(onProgress: (bytes: number, total: number) => void): Promise<Loaded> {
  const response = await fetch(FILES.module);
  if (!response.ok || !response.body) {
    throw new Error(`${FILES.module}: ${response.status} ${response.statusText}`);
  }
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  const module = await compile(response.body.pipeThrough(new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(part, next) {
      parts.push(part);
      bytes += part.length;
      onProgress(bytes, FILES.moduleBytes);
      next.enqueue(part);
    },
  })));
  return { module, keep: () => keep(new Blob(parts.splice(0))) };
}

/**
 * The page stores the files, since a service worker of the first visit would have to download the
 * server a second time. The page itself goes in last, so what is kept is always one whole version.
 */
async function keep(module: Blob): Promise<void> {
  const address = (name: string): string => new URL(name, location.href).href;
  const linked = [...document.querySelectorAll<HTMLScriptElement | HTMLLinkElement>('script[src], link[href]')].map((tag) => ('src' in tag ? tag.src : tag.href));
  const small = [...linked, address(FILES.worker)];
  const cache = await caches.open(cacheName);
  if (!await cache.match(FILES.module)) {
    await cache.put(FILES.module, new Response(module));
  }
  await cache.addAll(small);
  const page = await fetch('.', { cache: 'no-cache' });
  // The host may have been given a newer version since this one was loaded.
  const markup = await page.clone().text();
  if (page.ok && linked.every((file) => markup.includes(file.slice(file.lastIndexOf('/') + 1)))) {
    await cache.put('.', page);
    const wanted = [...small, address(FILES.module), address('.')];
    await Promise.all((await cache.keys()).filter(({ url }) => !wanted.includes(url)).map((old) => cache.delete(old)));
  }
  await navigator.serviceWorker.register('offline.js');
  await navigator.serviceWorker.ready;
}
