// Downloads and starts Python, showing progress, and says why if that fails.
{
  const STALL_SECONDS = 15; // without a single byte
  const START_SECONDS = 60; // from the last byte to a running game
  const root = document.documentElement;
  const $ = (id) => document.getElementById(id);
  const original = {
    fetch: window.fetch,
    instantiate: window.WebAssembly?.instantiateStreaming,
    indexedDB: Object.getOwnPropertyDescriptor(window, "indexedDB") ?? { value: undefined },
  };
  let watchdog;
  let hopeless = false;

  const show = (cause, detail = "") => {
    root.dataset.state = "failed";
    $("failure-cause").textContent = cause;
    $("failure-detail").textContent = detail;
    $("failure-detail").hidden = !detail;
    if (!$("failure").open) $("failure").showModal();
  };
  pig.fail = (cause, detail) => {
    if (hopeless || root.dataset.state === "ready") return;
    hopeless = true;
    clearInterval(watchdog);
    show(cause, detail);
  };
  const crashed = (error) => pig.fail("Python could not start in this browser.", String(error));
  $("retry").addEventListener("click", () => location.reload());

  pig.ready = () => {
    clearInterval(watchdog);
    window.fetch = original.fetch;
    WebAssembly.instantiateStreaming = original.instantiate;
    Object.defineProperty(window, "indexedDB", original.indexedDB);
    root.dataset.state = "ready";
    $("failure").close();
    pig.keepOffline();
  };

  // PyScript waits for a package cache in IndexedDB, for ever where storage is blocked. We load
  // no packages, so until Python is running it gets an empty stand-in.
  const hideIndexedDB = () => {
    const succeed = (result) => {
      const request = { result };
      queueMicrotask(() => request.onsuccess({ target: request }));
      return request;
    };
    const store = { getAllKeys: () => succeed([]) };
    const open = () => succeed({ transaction: () => ({ objectStore: () => store }), close() {} });
    Object.defineProperty(window, "indexedDB", { value: { open }, configurable: true });
  };

  const load = async ({ downloads, pyscript }) => {
    const total = Object.values(downloads).reduce((sum, size) => sum + size);
    let received = 0;
    let quiet = 0;
    let pending = 0;
    watchdog = setInterval(() => {
      quiet += 1;
      if (pending && quiet === STALL_SECONDS) show("The download has stalled. Check the connection.");
      if (!pending && quiet === START_SECONDS) show("Python was downloaded, but has not started.");
    }, 1000);

    const bars = document.querySelectorAll(".loading progress");
    const count = async (response) => {
      const reader = response.body.getReader();
      for (let part; !(part = await reader.read()).done; ) {
        received += part.value.length;
        quiet = 0;
        for (const bar of bars) bar.value = (0.95 * received) / total;
        if (!hopeless && root.dataset.state === "failed") {
          root.dataset.state = "loading";
          $("failure").close();
        }
      }
    };

    // Start everything at once. Pyodide is handed these same responses when it asks for them.
    const responses = new Map();
    const scripts = [];
    for (const path of Object.keys(downloads)) {
      const name = path.split("/").pop();
      const response = fetch(path);
      pending += 1;
      const finished = response
        .then((response) => {
          if (!response.ok) throw new Error(`the server answered ${response.status}`);
          return count(response.clone());
        })
        .then(
          () => (pending -= 1),
          (error) => pig.fail(`The download of ${name} failed: ${error.message}.`),
        );
      if (/\.m?js$/.test(name)) scripts.push(finished);
      else responses.set(name, Promise.all([response, name.endsWith(".wasm") || finished]));
    }
    window.fetch = async (url, ...options) =>
      (await responses.get(String(url).split("/").pop()))?.[0] ?? original.fetch.call(window, url, ...options);

    // Pyodide swallows this failure and waits for ever.
    WebAssembly.instantiateStreaming = (...args) => {
      const started = original.instantiate(...args);
      started.catch((error) => setTimeout(crashed, 100, error)); // after a failed download is named
      return started;
    };
    addEventListener("unhandledrejection", (event) => setTimeout(crashed, 100, event.reason));
    addEventListener("py:done", () => crashed("PyScript finished without starting the game."));
    hideIndexedDB();

    await Promise.all(scripts); // now they come from the HTTP cache
    if (!hopeless) await import(pyscript);
  };

  if (location.protocol === "file:" || root.dataset.site.startsWith("{{")) {
    $("retry").hidden = true;
    pig.fail("This page must be built and served, not opened from disk. In the project’s folder, run:", "python3 scripts/play.py");
  } else if (!original.instantiate) {
    $("retry").hidden = true;
    pig.fail("Pig runs Python with WebAssembly, which this browser lacks or has turned off.");
  } else {
    pig.site = JSON.parse(root.dataset.site);
    load(pig.site).catch(crashed);
  }
}
