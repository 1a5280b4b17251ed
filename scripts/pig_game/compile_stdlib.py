"""Runs once, in Pyodide: compile its standard library, and index what each module imports."""

import _imp
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, decode_source
from zipfile import ZipFile

from pig_game.imports import find_imports, module_name

_SELF_TESTS = ("_main", "_test", "_test_generator", "_parse_args")


def main() -> None:
    built_in = {*sys.builtin_module_names, *vars(_imp)["_frozen_module_names"]()}
    modules = {}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as sources, ZipFile("compiled.zip", "w") as compiled:
        for path in sources.namelist():
            if not path.endswith(".py") or module_name(path) in built_in:
                continue
            source = decode_source(sources.read(path))
            # Pyodide reads its own docstrings as it starts.
            optimize = 0 if path.startswith(("pyodide/", "_pyodide/")) else 2
            code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
            compiled.writestr(f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            modules[module_name(path)] = [f"{path}c", find_imports(source, path, _SELF_TESTS)]
        at_start = vars(sys)["modules_at_start"]
        index = {"modules": modules, "built_in": sorted(built_in), "at_start": at_start}
        compiled.writestr("index.json", json.dumps(index))


if __name__ == "__main__":
    main()
