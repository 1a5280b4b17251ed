// On a return visit, asks the service worker for Python at once, while the page is still being read.
if (pig.supported) {
  // Forks on one origin share its storage, so every key carries the site's path.
  pig.prefix = `pig:${new URL(".", location).pathname}:`;
  pig.readStored = (key) => {
    try {
      return localStorage.getItem(pig.prefix + key);
    } catch {
      return null; // storage is blocked
    }
  };
  // What the build has written into the page. One that has not been built still has its placeholder.
  const { site } = document.documentElement.dataset;
  pig.site = site.startsWith("{{") ? undefined : JSON.parse(site);

  // Gives the responses by name, or nothing if the site is not stored whole.
  const fromStore = async () => {
    if (!navigator.serviceWorker.controller) return;
    const { downloads } = pig.site;
    const paths = Object.keys(downloads).map((path) => path.replace(/\.xz$/, "")).filter((path) => !path.endsWith("/xz.js"));
    const responses = new Map();
    for (const path of paths)
      if (path.endsWith(".js")) document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: path }));
      else responses.set(path.split("/").pop(), fetch(path).catch(() => Response.error()));
    const find = (path) => caches.match(path, { cacheName: `${pig.prefix}site`, ignoreVary: true });
    if ((await Promise.all(paths.map(find))).every(Boolean)) return responses;
  };
  pig.stored = fromStore().catch(() => {});
}
