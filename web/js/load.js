// Downloads and starts Python, showing progress. The large files come packed with xz, which is
// smaller than any host's own compression, and are unpacked as they arrive.
if (pig.supported) {
  pig.isWhole = true; // as this is the last thing in the page
  const STALL_SECONDS = 15; // without a single byte
  const START_SECONDS = 60; // from the last byte to a running game
  const root = document.documentElement;
  let unpatch, watchdog;
  let quiet = 0; // seconds since the last byte
  let pending = 0; // unfinished downloads
  let received = 0;

  const nameOf = (path) => path.split("/").pop();
  const unpackedPath = (path) => path.replace(/\.xz$/, "");
  const addToHead = (tag, fields) => document.head.appendChild(Object.assign(document.createElement(tag), fields));

  const crashed = (error) => {
    pig.carry({ broken: Object.keys(pig.site.downloads) });
    const needs = document.getElementById("oldest").textContent;
    // After a moment, so that a failed download, which is the likelier cause, is named first.
    setTimeout(pig.fail, 100, `${pig.say("python-failed")} ${needs}`, String(error));
  };

  pig.ready = () => {
    clearInterval(watchdog);
    unpatch();
    pig.recover("ready");
    pig.keepOffline();
  };

  // A module that failed to load is remembered as failed, so each try has an address of its own.
  let tries = 0;
  pig.loadEditor = () =>
    import(`./${pig.site.editor}${tries ? `?${tries}` : ""}`).then(() => true, () => !++tries);

  const showProgress = (bytes) => {
    received += bytes;
    quiet = 0;
    const total = Object.values(pig.site.downloads).reduce((sum, size) => sum + size);
    const done = Math.round((95 * received) / total) / 100;
    for (const bar of document.querySelectorAll(".loading progress")) bar.value = done;
    if (!pig.hasFailed && root.dataset.state === "failed") pig.recover("loading");
  };

  // Gives a file's body as a stream, and a promise that all of it has come.
  const download = (path, size) => {
    let output;
    const body = new ReadableStream({ start: (controller) => (output = controller) });
    const fail = (sentence, values, detail) => {
      pig.carry({ broken: [...(history.state?.broken ?? []), path] });
      pig.fail(pig.say(sentence, { file: nameOf(unpackedPath(path)), ...values }), detail);
    };
    const read = async (done) => {
      // The HTTP cache keeps a download that was cut short, if the host gave no length.
      const response = await fetch(path, { cache: pig.carried.broken?.includes(path) ? "reload" : "default" });
      if (!response.ok) return fail("download-refused", { status: response.status });
      const type = response.headers.get("Content-Type");
      if (path.endsWith(".js") && !/(java|ecma)script/.test(type)) return fail("download-wrong-type", { type });
      const reader = response.body.getReader();
      for (let part; !(part = await reader.read()).done; size -= part.value.length) {
        showProgress(part.value.length);
        output.enqueue(part.value);
      }
      if (size > 0) return fail("download-cut");
      output.close();
      pending -= 1;
      done();
    };
    pending += 1;
    const whole = new Promise((done) => read(done).catch((error) => fail("download-failed", {}, String(error))));
    return { body, whole };
  };

  const fromNetwork = async (downloads) => {
    await pig.painted;
    const responses = new Map();
    const files = Object.entries(downloads).map(([path, size]) => ({ path, ...download(path, size) }));
    // Scripts are then run from the HTTP cache.
    const scripts = files.filter(({ path }) => path.endsWith(".js"));
    const xz = scripts.find(({ path }) => nameOf(path) === "xz.js");
    const unpacker = xz?.whole.then(
      () => new Promise((onload) => addToHead("script", { src: xz.path, onload, onerror: crashed })),
    );
    for (const { path, body } of files.filter((file) => !scripts.includes(file))) {
      const respond = (body) => new Response(body, { headers: { "Content-Type": "application/wasm" } });
      const unpack = () => new window["xz-decompress"].XzReadableStream(body);
      // Only the WebAssembly is of use before its end. A damaged archive is an error here, where
      // Pyodide would go on without it.
      const ready = (path.endsWith(".xz") ? unpacker.then(unpack) : Promise.resolve(body)).then(respond);
      const response = path.includes(".wasm") ? ready : ready.then((all) => all.blob()).then(respond);
      responses.set(nameOf(unpackedPath(path)), new Promise((resolve) => response.then(resolve, crashed)));
    }
    await Promise.all(scripts.map(({ whole }) => whole));
    return responses;
  };

  const load = async ({ downloads, pyscript }) => {
    await pig.catchUpWithLink();
    watchdog = setInterval(() => {
      quiet += 1;
      if (pig.hasFailed) clearInterval(watchdog);
      else if (pending && quiet === STALL_SECONDS) pig.warn(pig.say("download-stalled"));
      else if (!pending && quiet === START_SECONDS) pig.warn(pig.say("python-slow"));
    }, 1000);

    // Extensions reject promises too. Ours are known by the runtime's folder in their stack.
    const runtime = pyscript.split("/")[1];
    addEventListener("unhandledrejection", ({ reason }) => reason?.stack?.includes(runtime) && crashed(reason));
    addEventListener("py:done", () => pig.hasBegun || crashed(pig.say("python-not-run")));

    unpatch = pig.patch((await pig.stored) ?? (await fromNetwork(downloads)), crashed);
    await import(pyscript);
  };

  if (location.protocol === "file:" || !pig.site) {
    document.getElementById("retry").hidden = true;
    pig.fail(pig.say("not-served"), "python3 scripts/play.py");
  } else if (!window.WebAssembly?.instantiateStreaming) {
    document.getElementById("retry").hidden = true;
    pig.fail(pig.say("no-webassembly"));
  } else {
    load(pig.site).catch(crashed);
  }
}
