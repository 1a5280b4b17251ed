"""Runs in Pyodide under Node. Each task writes compiled.zip."""

import _imp
import ast
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, decode_source
from typing import Any
from zipfile import ZipFile, ZipInfo

from pig_game.build.imports import find_imports, module_name

_SELF_TESTS = ("_main", "_test", "_test_generator", "_parse_args")
_MISTAKES = "pig_core/check/mistakes.py"
_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)  # use this bytecode without checking for a newer source


def stdlib() -> None:
    """Compile the standard library, and index what each module imports."""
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
            compiled.writestr(f"{path}c", _bytecode(source, path, optimize))
            modules[module_name(path)] = [f"{path}c", find_imports(source, path, _SELF_TESTS)]
        at_start = vars(sys)["modules_at_start"]
        index = {"modules": modules, "built_in": sorted(built_in), "at_start": at_start}
        compiled.writestr("index.json", json.dumps(index))


def app() -> None:
    """Compile our modules. The rules, and any that a fork adds beside them, keep their source."""
    with ZipFile("given.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
        mistakes: dict[str, Any] = {}  # it knows which files a mistake is quoted from
        exec(compile(sources.read(_MISTAKES), _MISTAKES, "exec"), mistakes)
        for path in sources.namelist():
            quoted = mistakes["is_authors"](path)
            if quoted:
                compiled.writestr(ZipInfo(path), sources.read(path))
            source = decode_source(sources.read(path))
            if quoted:
                code = _bytecode(source, f"app.zip/{path}", optimize=0)
            else:
                code = _bytecode(_without_annotations(source), f"app.zip/{path}", optimize=2)
            compiled.writestr(ZipInfo(f"{path}c"), code)


def numpy() -> None:
    """Import it from its wheel, and keep what that loaded."""
    with ZipFile("given.zip") as wheel, ZipFile("compiled.zip", "w") as compiled:
        wheel.extractall("wheel")
        sys.path.append("wheel")
        __import__("numpy")
        files = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
        for path in sorted(file.partition("/wheel/")[2] for file in files if "/wheel/" in file):
            if path.endswith(".py"):
                code = _bytecode(decode_source(wheel.read(path)), path, optimize=2)
                compiled.writestr(f"{path}c", code)
            else:
                compiled.writestr(path, wheel.read(path))
        compiled.writestr("imported", " ".join(sys.modules))


def _without_annotations(source: str) -> ast.Module:
    """Parse a module, and drop its functions' type annotations, which only mypy reads."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def _bytecode(source: str | ast.Module, path: str, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return _HEADER + marshal.dumps(code)
