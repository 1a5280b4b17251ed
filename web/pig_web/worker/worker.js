// Starts a second Python, and hands it one job at a time. The page posts every file that it needs,
// since in Firefox a worker can't fetch offline.
const files = {};
let pyodide, run;

const script = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));

const unpack = async (name) => {
  new Function(new TextDecoder().decode(files["xz.js"])).call(self); // it is not a module
  const unpacked = new self["xz-decompress"].XzReadableStream(new Response(files[name]).body);
  files[name.slice(0, -3)] = await new Response(unpacked).arrayBuffer();
};

const start = async (folders, touchPoints) => {
  delete WebAssembly.Suspending; // it can crash the tab: see js/patches.js
  // Pyodide avoids wasm-gc, which crashes iOS. It tells an iPad from a Mac by this, which a worker lacks.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(script));
  pyodide = await loadPyodide({ indexURL: `${location.origin}/`, createPyodideModule });
  for (const name of ["app.zip", "worker.zip"]) pyodide.FS.writeFile(name, new Uint8Array(files[name]));
  // As in js/patches.js: Python polls this as it runs, and so gets a signal ten times a second.
  let due = 0;
  const poll = () => (performance.now() < due ? 0 : ((due = performance.now() + 100), 6));
  run = pyodide.runPython(`
import importlib, sys
sys.path[:0] = "app.zip", "worker.zip"
for folder in ${folders}:
    importlib.import_module(folder.replace("/", ".")).__path__.append(f"worker.zip/{folder}")
importlib.import_module("pig_web.worker.main").run`);
  pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: poll, set() {} }));
};

onmessage = async ({ data: { given, folders, touchPoints, job } }) => {
  try {
    Object.assign(files, Object.fromEntries(given));
    for (const [name] of given) if (name.endsWith(".xz")) await unpack(name);
    if (!pyodide) await start(folders, touchPoints);
    if (files["numpy.zip"]) pyodide.unpackArchive(files["numpy.zip"], "zip", { extractDir: "numpy" });
    for (const name in files) if (name !== "xz.js") delete files[name];
    postMessage({ done: 0 }); // from now on, silence means that it is stuck
    postMessage({ answer: run(job, (done) => postMessage({ done })) });
  } catch (error) {
    console.error(error);
    postMessage({ died: true });
  }
};
