// Keeps the whole site for offline play. The build fills in each file's path and hash, so any
// change to the site changes this script, which is how browsers notice a new version.
const FILES = {/* files */};

const SITE = new URL(".", location);
const CACHE = `pig:${SITE.pathname}:site`; // forks on one origin each have their own

// Folders are named by their content. Other files are stored under their hash, so a new version
// can be put beside the old one without touching it.
const isHashed = (path) => path.includes("/");
const keyOf = (path) =>
  new URL(isHashed(path) ? path : `${path}?${encodeURIComponent(FILES[path])}`, SITE).href;

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const store = async ([path, integrity]) => {
    if (await cache.match(keyOf(path), { ignoreVary: true })) return;
    const response = await fetch(path, { integrity, cache: isHashed(path) ? "default" : "reload" });
    await cache.put(keyOf(path), response);
  };
  await Promise.all(Object.entries(FILES).map(store));
}

// A page of the previous version may still be open, or even loading, so its files stay.
async function dropOlderVersions() {
  const cache = await caches.open(CACHE);
  const list = new URL("stored-files", SITE).href;
  const previous = (await (await cache.match(list))?.json()) ?? [];
  const current = Object.keys(FILES).map(keyOf);
  const keep = new Set([list, ...previous, ...current]);
  for (const request of await cache.keys()) if (!keep.has(request.url)) await cache.delete(request);
  await cache.put(list, new Response(JSON.stringify(current)));
}

// If any file fails, so does the install, and the old worker carries on with the old files.
addEventListener("install", (event) => event.waitUntil(storeMissing().then(() => skipWaiting())));

addEventListener("activate", (event) =>
  event.waitUntil(dropOlderVersions().finally(() => clients.claim())),
);

addEventListener("message", (event) => {
  const stored = storeMissing().then(() => true, () => false);
  event.waitUntil(stored.then((answer) => event.ports[0].postMessage(answer)));
});

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(SITE.href)) return;
  const path = url.pathname.slice(SITE.pathname.length) || "index.html";
  const stored = caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true }).catch(() => {});
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
