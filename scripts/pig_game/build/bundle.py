"""Collect the Python that the page runs, by following imports from its entry point."""

import io
from functools import cache
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from pig_game.build.imports import find_imports, module_name
from pig_game.build.stdlib import Stdlib
from pig_game.project import CORE, WEB, Files, located

_ENTRY = "pig_web.main"
_PROVIDED = {"js", "pyscript", "polyscript", "pyodide_js"}  # by PyScript, at run time
# Starting makes little garbage, so collecting waits until pig_web.main turns it back on.
_FIRST = {"sitecustomize.py": b"import gc; gc.disable()"}


def python_archives(node_modules: Path, stdlib: Stdlib) -> tuple[bytes, bytes]:
    """Our own modules, and the standard library that goes with them."""
    ours = {
        file.relative_to(package.parent).as_posix(): file
        for package in (CORE, WEB / "pig_web")
        for file in package.rglob("*.py")
    }
    paths = {module_name(path): path for path in ours}
    shipped: Files = {}
    imported = set(_pyscript_imports(node_modules))
    waiting = [_ENTRY]
    while waiting:
        module = waiting.pop()
        path = paths.get(module)
        if not path or path in shipped:
            continue
        file = ours[path]
        try:
            shipped[path] = file.read_bytes()
            imports = find_imports(file.read_text("utf-8-sig"), path)
        except SyntaxError as error:
            raise located(file, error.lineno or 1, f"Python can't read it ({error.msg})") from None
        waiting += [module.rpartition(".")[0], *(found.module for found in imports)]
        for found in imports:
            imported.add(found.module)
            known = found.module in paths or found.module.partition(".")[0] in _PROVIDED
            if not (known or found.optional or stdlib.has(found.module)):
                what = f"it imports {found.module}, which Python in the browser does not have"
                raise located(file, found.line, what)
    return _zip(shipped), _zip(stdlib.files_for(imported) | _FIRST)


@cache
def _pyscript_imports(node_modules: Path) -> frozenset[str]:
    sources = (node_modules / "@pyscript/core/src/stdlib/pyscript").glob("*.py")
    found = (find_imports(file.read_text("utf-8"), file.name) for file in sources)
    return frozenset(each.module for imports in found for each in imports)


def _zip(files: Files) -> bytes:
    """Uncompressed, since xz does better on the whole, and undated, so that hashes repeat."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path])
    return buffer.getvalue()
