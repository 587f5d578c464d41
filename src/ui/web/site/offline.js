// The service worker, which keeps a copy of the site. `scripts/site.sh` ends this file with a call of `keepOffline`.

/* exported keepOffline */

/** @param {string} version @param {string[]} files */
function keepOffline(version, files) {
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  // Other sites on the same host have caches too.
  const family = `otrera ${worker.registration.scope} `;
  const own = family + version;

  worker.addEventListener("install", (event) => {
    // The browser's own cache may still hold the last version.
    const requests = ["./", ...files].map((file) => new Request(file, { cache: "reload" }));
    event.waitUntil(caches.open(own).then((cache) => cache.addAll(requests)));
  });
  worker.addEventListener("message", () => worker.skipWaiting());
  worker.addEventListener("activate", (event) => {
    const tidy = async () => {
      const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== own);
      await Promise.all([...older.map((name) => caches.delete(name)), worker.clients.claim()]);
    };
    event.waitUntil(tidy());
  });
  worker.addEventListener("fetch", (event) => {
    const kept = caches.match(event.request, { cacheName: own, ignoreSearch: true, ignoreVary: true });
    // A host may redirect `index.html`, and a browser will not show a page from a redirected reply.
    event.respondWith(kept.then((reply) => (reply ? new Response(reply.body, reply) : fetch(event.request))));
  });
}
