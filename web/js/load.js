// Downloads and starts Python, showing progress, and says why if that fails.
{
  const STALL_SECONDS = 15; // without a single byte
  const START_SECONDS = 60; // from the last byte to a running game
  const root = document.documentElement;
  const $ = (id) => document.getElementById(id);
  let unpatch;
  let watchdog;
  let quiet = 0; // seconds since the last byte
  let pending = 0; // unfinished downloads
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
  // Escape would leave a dead page with no explanation.
  $("failure").addEventListener("close", () => root.dataset.state === "failed" && $("failure").showModal());

  pig.ready = () => {
    clearInterval(watchdog);
    unpatch();
    root.dataset.state = "ready";
    $("failure").close();
    pig.keepOffline();
  };

  // Reads a copy of a download, for the progress bar and the watchdog.
  let received = 0;
  const track = async (response) => {
    const total = Object.values(pig.site.downloads).reduce((sum, size) => sum + size);
    const reader = response.clone().body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      quiet = 0;
      const done = Math.round((95 * received) / total) / 100;
      for (const bar of document.querySelectorAll(".loading progress")) bar.value = done;
      if (!hopeless && root.dataset.state === "failed") {
        root.dataset.state = "loading";
        $("failure").close();
      }
    }
  };

  const isStored = async (paths) => {
    try {
      const stored = (path) => caches.match(path, { cacheName: `${pig.prefix}site`, ignoreVary: true });
      return navigator.serviceWorker.controller && (await Promise.all(paths.map(stored))).every(Boolean);
    } catch {
      return false;
    }
  };

  const load = async ({ downloads, pyscript }) => {
    watchdog = setInterval(() => {
      quiet += 1;
      if (pending && quiet === STALL_SECONDS) show("The download has stalled. Check the connection.");
      if (!pending && quiet === START_SECONDS) show("Python was downloaded, but has not started.");
    }, 1000);

    addEventListener("unhandledrejection", (event) => setTimeout(crashed, 100, event.reason));
    addEventListener("py:done", () => crashed("PyScript finished without starting the game."));

    const stored = await isStored(Object.keys(downloads));
    if (!stored) await pig.painted;

    // Fetch everything at once. Scripts are then imported through the HTTP cache. The other
    // responses are handed to Pyodide as it asks, by name, which lets each have its own folder.
    const responses = new Map();
    const scripts = [];
    for (const path of Object.keys(downloads)) {
      const name = path.split("/").pop();
      const isScript = /\.m?js$/.test(name);
      if (stored && isScript) {
        const hint = Object.assign(document.createElement("link"), { rel: "modulepreload", href: path });
        document.head.append(hint);
        continue;
      }
      const response = fetch(path);
      pending += 1;
      const finished = response
        .then((response) => {
          if (!response.ok) throw new Error(`the server answered ${response.status}`);
          return stored || track(response);
        })
        .then(
          () => (pending -= 1),
          (error) => pig.fail(`The download of ${name} failed: ${error.message}.`),
        );
      if (isScript) scripts.push(finished);
      else responses.set(name, response);
    }
    unpatch = pig.patch(responses, (error) => setTimeout(crashed, 100, error)); // after a failed download is named

    await Promise.all(scripts);
    if (!hopeless) await import(pyscript);
  };

  if (location.protocol === "file:" || root.dataset.site.startsWith("{{")) {
    $("retry").hidden = true;
    pig.fail("This page must be built and served, not opened from disk. In the project’s folder, run:", "python3 scripts/play.py");
  } else if (!window.WebAssembly?.instantiateStreaming) {
    $("retry").hidden = true;
    pig.fail("Pig runs Python with WebAssembly, which this browser lacks or has turned off.");
  } else {
    pig.site = JSON.parse(root.dataset.site);
    load(pig.site).catch(crashed);
  }
}
