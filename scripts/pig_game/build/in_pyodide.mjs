// Runs in_pyodide.py in the pinned Pyodide, so that the bytecode is the browser's own.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideModule, task, output, stdLibURL] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(pyodideModule));
const source = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

// Without columns the bytecode packs a quarter smaller. Line numbers stay.
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython("import sys; sys.modules_at_start = list(sys.modules)");
pyodide.FS.mkdirTree("pig_game/build");
pyodide.FS.writeFile("pig_game/build/imports.py", source("imports.py"));
pyodide.FS.writeFile("given.zip", readFileSync(`${output}.given`));
pyodide.runPython(`${source("in_pyodide.py")}\n${task}()`);
writeFileSync(output, pyodide.FS.readFile("compiled.zip"));
