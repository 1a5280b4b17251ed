"""Assemble the site, as a mapping from path to bytes.

Python, and the Python that it runs, have a hash in its path, so old and new can never mix.
"""

import base64
import hashlib
import html
import json
import re
from functools import cache
from pathlib import Path

from pig_game.build import npm
from pig_game.build.bundle import python_archives
from pig_game.build.bytecode import compiled
from pig_game.build.page import page_and_files
from pig_game.build.stdlib import Stdlib
from pig_game.catalog import Entry, checked_catalog
from pig_game.project import WEB, Files, Problem, digest, solver_version

_FONTS = "@fontsource/lato/files"
_HEAVY_FONT = "art/lato-latin-900-normal.woff2"
_PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal"


def build(published: bool = True) -> Files:
    """Unpublished, it builds fast and can't go stale: no bytecode, tables or service worker."""
    catalog = checked_catalog()
    node_modules, runtime, stdlib = fetch_runtime()
    app, library = python_archives(node_modules, stdlib)
    tables: Files = {}
    if published:
        from pig_game.solving import published_tables  # imports the rules, now that they pass

        tables = published_tables()
        app = compiled("app", node_modules, app).read_bytes()
    downloads = runtime | _hashed("stdlib", {"python_stdlib.zip": library})
    downloads |= _hashed("app", {"app.zip": app})
    paths = {path.rpartition("/")[2]: path for path in downloads}

    extras = {_HEAVY_FONT: (node_modules / _FONTS / Path(_HEAVY_FONT).name).read_bytes()}
    extras["licenses.txt"] = _licenses(node_modules)
    page, extras = page_and_files(extras, node_modules)

    site = {
        "solver": solver_version(),
        "tables": list(tables),
        "downloads": {path: len(content) for path, content in downloads.items()},
        "pyscript": f"./{paths['core.js']}",
        "worker": "sw.js" if published else None,
    }
    pyscript = {
        "interpreter": f"./{paths['pyodide.mjs']}",
        "files": {f"./{paths['app.zip']}": "app.zip"},
        "plugins": [f"!{plugin}" for plugin in _PLUGINS.split()],
    }
    page = _fill(
        page,
        site=html.escape(json.dumps(site)),
        pyscript=html.escape(json.dumps(pyscript)),
        variants=_options(catalog["variants"], catalog["preselected"]),
        help=_definitions(catalog["variants"]),
        opponents=_options(catalog["opponents"]),
        opponent_help=_definitions(catalog["opponents"]),
    )
    files = downloads | extras | tables | {"index.html": page.encode()}
    if published:
        hashes = {path: _integrity(content) for path, content in files.items()}
        worker = (WEB / "sw.js").read_text("utf-8")
        worker = worker.replace("{/* files */}", json.dumps(hashes, indent=2))
        files |= {"sw.js": worker.encode(), ".nojekyll": b""}
    return files


@cache
def fetch_runtime() -> tuple[Path, Files, Stdlib]:
    node_modules = npm.install(WEB)
    pyodide, pyscript = node_modules / "pyodide", node_modules / "@pyscript/core/dist"
    # The error plugin is fetched even to be switched off.
    wanted = [*pyscript.glob("core*.js"), *pyscript.glob("error-*.js"), pyodide / "pyodide.mjs"]
    wanted += [pyodide / "pyodide.asm.mjs", pyodide / "pyodide.asm.wasm"]
    files = {file.name: file.read_bytes() for file in sorted(wanted)}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return node_modules, _hashed("runtime", files), Stdlib(node_modules)


def _hashed(name: str, files: Files) -> Files:
    folder = f"{name}-{digest(*files.values())}"
    return {f"{folder}/{path}": content for path, content in files.items()}


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _fill(page: str, **parts: str) -> str:
    for name in parts:
        if "{{" + name + "}}" not in page:
            raise Problem("web/index.html has lost its {{" + name + "}} placeholder.")
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts.get(found[1], found[0]), page)


def _options(entries: list[Entry], selected: str = "") -> str:
    return "".join(
        f'<option value="{html.escape(entry["id"])}" data-help="{html.escape(entry["help"])}"'
        f' data-target="{entry.get("target", "")}"'
        f"{' selected' * (entry['id'] == selected)}>{html.escape(entry['title'])}</option>"
        for entry in entries
    )


def _definitions(entries: list[Entry]) -> str:
    pairs = ((html.escape(entry["title"]), html.escape(entry["help"])) for entry in entries)
    return "".join(f"<dt>{title}</dt><dd>{text}</dd>" for title, text in pairs)


@cache
def _licenses(node_modules: Path) -> bytes:
    """Our notices, then the licence of each npm package, since PyScript bundles its own."""
    sections = [(file.stem, file) for file in sorted(WEB.glob("licenses/*.txt"))]
    found = [*node_modules.glob("*/LICENSE*"), *node_modules.glob("@*/*/LICENSE*")]
    sections += [(file.parent.relative_to(node_modules).as_posix(), file) for file in sorted(found)]
    text = "".join(
        f"===== {name} =====\n\n{file.read_text('utf-8')}\n\n" for name, file in sections
    )
    return text.encode("utf-8-sig")
