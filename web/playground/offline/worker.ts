// The service worker. It answers from what load.ts has kept: always for a file that is named by its
// content, and for the page only when the network fails, so that a new version is seen at once.

declare const self: ServiceWorkerGlobalScope;

self.addEventListener('install', () => { void self.skipWaiting(); });
self.addEventListener('activate', (event) => { event.waitUntil(self.clients.claim()); });

self.addEventListener('fetch', (event) => {
  event.respondWith(answer(event.request));
});

async function answer(request: Request): Promise<Response> {
  const page = self.registration.scope;
  if (![page, `${page}index.html`].includes(request.url.replace(/[?#].*/, ''))) {
    return await caches.match(request, { ignoreVary: true }) ?? fetch(request);
  }
  try {
    return await fetch(request);
  } catch {
    return await caches.match(page, { ignoreVary: true }) ?? Response.error();
  }
}

export {};
