// Keeps one whole release for use offline. The build puts RELEASE in front of this.
//
// A file's address holds a hash of its contents, and the two pages are served from such files too,
// so releases cannot mix. A new one waits until every page of the old one has closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const CACHE = `timebandits ${ROOT}`;
const SIZES = new Map(Object.entries(RELEASE.files).map(([path, size]) => [ROOT + path, size]));
const PAGES = new Map(Object.entries(RELEASE.pages).map(([path, to]) => [ROOT + path, ROOT + to]));

/** Fails unless every file arrives. Those that did are kept for the next try. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {[string, number]} */ [address, size]) => {
    if (await cache.match(address)) return;
    const file = await (await fetch(address)).blob();
    if (file.size !== size) throw new Error(`${address} did not arrive whole`);
    await cache.put(address, new Response(file));
  };
  await Promise.all([...SIZES].map(keep));
}

async function dropOtherReleases() {
  if (worker.registration.installing) return; // the files may be a newer one's
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys())
    if (!SIZES.has(request.url)) await cache.delete(request);
}

/** @param {Request} request @param {string} address */
async function answer(request, address) {
  const page = PAGES.get(address);
  const kept = await caches.match(page ?? address, { cacheName: CACHE });
  if (!kept) return fetch(request);
  return page ? new Response(kept.body, { headers: { "content-type": "text/html" } }) : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherReleases().then(() => worker.clients.claim())),
);
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (PAGES.has(address) || SIZES.has(address)) event.respondWith(answer(event.request, address));
});
