// With stack switching (JSPI), Pyodide runs Python on stacks of its own, and Chromium's heap
// sampler can read past their end, which crashes the tab. Safari has none, so we never use it.
// Depends on: Pyodide looking for this name as it loads.
delete window.WebAssembly?.Suspending;

// Three things are replaced while Python starts, and put back once it runs. Each depends on how
// PyScript or Pyodide works inside, so look here first after raising either.
pig.patch = (responses, crashed) => {
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const indexedDB = Object.getOwnPropertyDescriptor(window, "indexedDB") ?? { value: undefined };

  // Left alone, the files are asked for one after another, and all from one folder. So ours are
  // under way already, and are handed over by name.
  // Depends on: both calling the global `fetch`, once for each file, with its usual name.
  window.fetch = (url, ...options) =>
    responses.get(String(url).split("/").pop()) ?? fetch.call(window, url, ...options);

  // When its WebAssembly fails to compile, Pyodide logs a warning and waits for ever.
  // Depends on: Pyodide compiling through `instantiateStreaming`.
  WebAssembly.instantiateStreaming = (...args) => {
    const started = instantiateStreaming(...args);
    started.catch(crashed);
    return started;
  };

  // PyScript waits for its package cache, for ever where storage is blocked. We load no packages.
  // Depends on: it only opening a database and listing the keys before our code runs.
  const succeed = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => succeed([]) };
  const open = () => succeed({ transaction: () => ({ objectStore: () => store }), close() {} });
  Object.defineProperty(window, "indexedDB", { value: { open }, configurable: true });

  return () => {
    window.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    Object.defineProperty(window, "indexedDB", indexedDB);
  };
};

// A busy page runs no timers. But Python polls its "interrupt buffer" as it runs, so one that
// watches the clock can send it a signal ten times a second.
// Depends on: Pyodide reading index 0 of whatever `setInterruptBuffer` was given.
pig.ticker = (signal) => {
  let due = 0;
  const poll = () => (performance.now() < due ? 0 : ((due = performance.now() + 100), signal));
  return Object.defineProperty({}, 0, { get: poll, set() {} });
};
