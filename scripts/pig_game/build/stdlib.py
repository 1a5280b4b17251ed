"""Choose the part of Pyodide's standard library that the page needs."""

import json
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from pig_game.build.imports import Import
from pig_game.build.packing import compiled
from pig_game.project import Files

# Printing a traceback or a warning imports these late, as do zip files and common text codecs.
_ALWAYS = ["traceback", "linecache", "warnings", "_ast_unparse"]
_ALWAYS += [f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "unicode_escape")]
# Imports that no source shows, because C code makes them or the name is computed.
_UNSEEN = {
    "datetime": ["_strptime"],
    "decimal": ["numbers"],
    "sysconfig": ["_sysconfigdata__emscripten_wasm32-emscripten"],
}
# The library reaches for these only from its own command lines and debugging aids.
_TOOLS = {"argparse", "doctest", "getopt", "pdb", "pydoc", "tracemalloc", "unittest"}
_WINDOWS_ONLY = {"asyncio.windows_events", "asyncio.windows_utils"}


class Stdlib:
    """Pyodide's standard library as bytecode, with a list of what each module imports."""

    def __init__(self, node_modules: Path) -> None:
        self._archive = compiled("stdlib", node_modules)
        with ZipFile(self._archive) as archive:
            index = json.loads(archive.read("index.json"))
        self._modules = index["modules"]
        self._at_start = set(index["at_start"])
        self._built_in = {*index["built_in"], *self._at_start}

    def has(self, module: str) -> bool:
        """Tell whether importing this module works in the browser."""
        seen, waiting = set(self._built_in), [module]
        while waiting:
            module = waiting.pop()
            if module not in seen:
                if module not in self._modules:
                    return False
                seen.add(module)
                waiting += [i.module for i in self._imports(module) if not (i.lazy or i.optional)]
        return True

    def files_for(self, imported: Iterable[str]) -> Files:
        """Return what Pyodide needs to start, these modules, and all that they might import."""
        named = {*imported, *_ALWAYS}
        chosen: set[str] = set()
        waiting = [*named, *self._at_start]
        while waiting:
            module = waiting.pop()
            if module in chosen or module in _WINDOWS_ONLY or module not in self._modules:
                continue
            chosen.add(module)
            waiting += [module.rpartition(".")[0], *_UNSEEN.get(module, [])]
            # What Pyodide loads for itself has already imported all that Pyodide uses.
            if module in named or module not in self._at_start:
                imports = self._imports(module)
                waiting += [i.module for i in imports if not (i.lazy and i.module in _TOOLS)]
        return self.files_of(chosen)

    def files_of(self, modules: Iterable[str]) -> Files:
        with ZipFile(self._archive) as archive:
            paths = (self._modules[module][0] for module in modules if module in self._modules)
            return {path: archive.read(path) for path in paths}

    def _imports(self, module: str) -> list[Import]:
        return [Import(*entry) for entry in self._modules[module][1]]
