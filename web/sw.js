// Keeps the whole site for offline play. The build fills in each file's path, hash and type, so any
// change to the site changes this script, which is how browsers notice a new version.
const { VERSION, FILES } = {/* site */};

const SITE = new URL(".", location);
const CACHE = `pig:${SITE.pathname}:site`; // forks on one origin each have their own

importScripts(Object.keys(FILES).find((path) => path.endsWith("/xz.js")));

// Some paths have a hash of their content in them. Other files are stored under theirs, so a new
// version can be put beside the old one without touching it.
const urlOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), SITE).href;
const keyOf = (path) =>
  /-[0-9a-f]{12}[/-]/.test(path)
    ? urlOf(path.replace(/\.xz$/, ""))
    : `${urlOf(path)}?${encodeURIComponent(FILES[path]?.integrity)}`;

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const store = async ([path, { integrity, type, packed }]) => {
    if (await cache.match(keyOf(path), { ignoreVary: true })) return;
    // The HTTP cache saves a second download, unless its copy is out of date or broken.
    const get = (cache) => fetch(urlOf(path), { integrity, cache });
    const { body } = await get("default").catch(() => get("reload"));
    // Stored unpacked, for a quick return, and in a response of our own: the host's may have the
    // wrong type, or have been redirected, and then it could not answer a navigation.
    const content = await new Response(packed ? new self["xz-decompress"].XzReadableStream(body) : body).blob();
    await cache.put(keyOf(path), new Response(content, { headers: { "Content-Type": type } }));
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

addEventListener("activate", (event) => event.waitUntil(dropOlderVersions().catch(() => {}).then(() => clients.claim())));

addEventListener("message", (event) => {
  if (event.data === "take-over") return skipWaiting();
  const answer = event.data === "version" ? Promise.resolve(VERSION) : storeMissing().then(() => true, () => false);
  event.waitUntil(answer.then((answer) => event.ports[0].postMessage(answer)));
});

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(SITE.href) || url.pathname.endsWith(".xz")) return;
  const find = async () => {
    const path = decodeURIComponent(url.pathname.slice(SITE.pathname.length)) || "index.html";
    return caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true });
  };
  event.respondWith(find().catch(() => {}).then((response) => response ?? fetch(event.request)));
});
