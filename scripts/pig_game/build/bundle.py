"""Collect the Python that the page runs, by following imports from its entry point."""

import io
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pig_game.build import features
from pig_game.build.imports import find_imports, module_name
from pig_game.build.packing import compiled
from pig_game.build.stdlib import Stdlib
from pig_game.pip import numpy_for_the_page
from pig_game.project import CORE, WEB, Files, located, text_of

_imports_in = lru_cache(maxsize=256)(find_imports)  # a rebuild reads only what was edited
_PROVIDED = {"js", "pyscript", "polyscript", "pyodide_js"}  # by PyScript, at run time
# Starting makes little garbage, so collecting waits until pig_web.main turns it back on.
_FIRST = {"sitecustomize.py": b"import gc; gc.disable()"}


class Part(NamedTuple):
    """Some of our Python that is downloaded only when it is needed."""

    archive: bytes
    folders: list[str]  # of the packages that the first download has modules of, too


def python_archives(
    node_modules: Path, stdlib: Stdlib, later: list[str], language: object
) -> tuple[bytes, bytes, dict[str, Part]]:
    """Zip our own modules, the standard library that they need, and each part that comes later.

    Those parts are the worker's code, and the later.py of each feature that `later` names.
    """
    entries = ["pig_web.main", *(f"pig_web.{name}.main" for name in features.listed())]
    app, imported = _follow(entries, stdlib)
    if language:
        app["pig_web/language.py"] += f"\nuse({language!r})\n".encode()
    library = stdlib.files_for(imported | _pyscript_imports(node_modules)) | _FIRST
    part_entries = {name: f"pig_web.{name}.later" for name in later}
    parts = {}
    for name, entry in (part_entries | {"worker": "pig_web.worker.main"}).items():
        files, imported = _follow([entry], stdlib)
        files |= stdlib.files_for(imported)
        added = {path: files[path] for path in files.keys() - app.keys() - library.keys()}
        archive = _zip(added, ZIP_STORED if name == "worker" else ZIP_DEFLATED)  # xz packs that one
        parts[name] = Part(archive, sorted(_folders(app) & _folders(added)))
    return _zip(app), _zip(library), parts


@cache
def numpy_archive(node_modules: Path, stdlib: Stdlib, library: bytes) -> bytes:
    """Zip what importing numpy loads, apart from what the page's standard library has already."""
    used = compiled("numpy", node_modules, numpy_for_the_page().read_bytes())
    with ZipFile(used) as archive, ZipFile(io.BytesIO(library)) as shipped:
        files = {path: archive.read(path) for path in archive.namelist()}
        more = stdlib.files_of(files.pop("imported").decode().split())
        return _zip(files | {path: more[path] for path in more.keys() - shipped.namelist()})


def _folders(files: Files) -> set[str]:
    return {str(folder) for path in files for folder in PurePosixPath(path).parents if folder.name}


def _follow(entries: list[str], stdlib: Stdlib) -> tuple[Files, set[str]]:
    """Find the modules of ours that these lead to, and the name of everything that they import."""
    ours = {
        file.relative_to(package.parent).as_posix(): file
        for package in (CORE, WEB / "pig_web")
        for file in package.rglob("*.py")
    }
    paths = {module_name(path): path for path in ours}
    shipped: Files = {}
    imported: set[str] = set()
    waiting = list(entries)
    while waiting:
        module = waiting.pop()
        path = paths.get(module)
        if not path or path in shipped:
            continue
        file = ours[path]
        try:
            shipped[path] = file.read_bytes()
            imports = _imports_in(text_of(file), path)
        except SyntaxError as error:
            raise located(file, error.lineno or 1, f"Python can't read it ({error.msg})") from None
        waiting += [module.rpartition(".")[0], *(found.module for found in imports)]
        for found in imports:
            imported.add(found.module)
            known = found.module in paths or found.module.partition(".")[0] in _PROVIDED
            known |= found.module == "numpy" and path.startswith("pig_core/solver/")
            if not (known or found.optional or stdlib.has(found.module)):
                what = f"it imports {found.module}, which Python in the browser does not have"
                raise located(file, found.line, what)
    return shipped, imported


@cache
def _pyscript_imports(node_modules: Path) -> frozenset[str]:
    sources = (node_modules / "@pyscript/core/src/stdlib/pyscript").glob("*.py")
    found = (find_imports(file.read_text("utf-8"), file.name) for file in sources)
    return frozenset(each.module for imports in found for each in imports)


def _zip(files: Files, compression: int = ZIP_STORED) -> bytes:
    """Zip files with no dates, so that hashes repeat. What xz will pack does best uncompressed."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], compression)
    return buffer.getvalue()
