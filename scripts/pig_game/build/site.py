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
from urllib.parse import urljoin

from pig_game.build import elements, features, npm, translations
from pig_game.build.bundle import numpy_archive, python_archives
from pig_game.build.choices import choices
from pig_game.build.identity import icons_and_manifest, read_identity
from pig_game.build.languages import language_of, name_of, translated
from pig_game.build.licenses import notices
from pig_game.build.packing import compiled, packed
from pig_game.build.page import page_and_files
from pig_game.build.stdlib import Stdlib
from pig_game.build.workshop import editor
from pig_game.menu import Menu, checked_menu, warn
from pig_game.pip import numpy_for_the_page
from pig_game.project import WEB, Files, Problem, content_type, core_version, digest

_FONTS = "@fontsource/lato/files"
_HEAVY_FONT = "art/lato-latin-900-normal.woff2"
_PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal"


def build(published: bool = True, url: str = "") -> Files:
    """Build the site. Unless it is `published`, it has no bytecode, solutions or service worker."""
    source = english = features.whole_page()
    if language := language_of(source):
        source = translated(source, language)
    others = translations.other_languages(source)
    menu = checked_menu(language=language, others=others)
    node_modules, runtime, stdlib = fetch_runtime()
    elements.check(source)
    identity = read_identity(source)
    later = [file.parent.name for file in features.files_called("later.py")]
    if "workshop" in later and "btn-workshop" not in source:  # a fork has deleted its button
        later.remove("workshop")
    app, library, parts = python_archives(node_modules, stdlib, later, language)
    from pig_core.odds.limits import IN_PAGE  # imports the rules, now that they pass
    from pig_core.odds.stored import solution_name
    from pig_core.rules import VARIANTS

    solutions: Files = {}
    offered = [entry["id"] for entry in menu["variants"]]
    if published:
        from pig_game.solving import published_solutions

        solutions = published_solutions(offered)
        app = compiled("app", node_modules, app).read_bytes()
    downloads = runtime | _hashed("stdlib", {"python_stdlib.zip": library})
    downloads |= _hashed("app", {"app.zip": app})
    paths = {path.rpartition("/")[2]: path for path in downloads}
    if published:
        downloads = packed(downloads)

    extras = {_HEAVY_FONT: (node_modules / _FONTS / Path(_HEAVY_FONT).name).read_bytes()}
    extras["licenses.txt"] = notices(node_modules)
    extras |= icons_and_manifest(identity, node_modules)
    page, extras = page_and_files(source, extras, node_modules)

    optional: Files = {}  # fetched only when they are wanted
    for name in later:
        optional |= _hashed(name, {f"{name}.zip": parts[name].archive})
    if "workshop" in later:
        optional |= _hashed("editor", {"editor.js": editor(node_modules, menu)})
    optional |= _hashed("worker", {"worker.js": (WEB / "pig_web/worker/worker.js").read_bytes()})
    languages = {"en": {"name": "English"}}
    for tag, other in others.items():
        pages = _filled_in(source, menu), _filled_in(translated(english, other), menu, tag)
        script = _hashed("language", {f"{tag}.js": translations.script(tag, other, *pages)})
        optional |= script
        languages[tag] = {"name": name_of(tag), "path": next(iter(script))}
    numpy = _hashed("numpy", {"numpy.zip": numpy_archive(node_modules, stdlib, library)})
    worker_code = _hashed("worker", {"worker.zip": parts["worker"].archive})
    if published:  # the worker can unpack these itself
        numpy, worker_code = packed(numpy), packed(worker_code)
    optional |= worker_code
    where = {path.rpartition("/")[2].removesuffix(".xz"): path for path in optional}
    solution_paths = {
        name: f"solutions-{digest(chances)}/chances.bin" for name, chances in solutions.items()
    }
    files = downloads | extras | optional | numpy
    files |= {solution_paths[name]: chances for name, chances in solutions.items()}
    for_the_worker = [path for path in downloads if not re.search(r"/(core|error)[^/]*$", path)]
    version = digest(page.encode(), *files.values(), *map(str.encode, files))
    site = {
        "version": version,
        "name": identity.name,
        "preselected": menu["preselected"],
        "offered": offered,
        "core": core_version(),
        "solutions": solution_paths,
        "unsolved": [
            id
            for id, variant in VARIANTS.items()
            if published and solution_name(id, variant.target) not in solutions
        ],
        "highestSolved": IN_PAGE.target,
        "worker_files": [*for_the_worker, where["worker.js"], where["worker.zip"]],
        "numpy": next(iter(numpy)),
        "editor": where.get("editor.js"),
        "parts": {
            name: {"path": where[f"{name}.zip"], "folders": part.folders}
            for name, part in parts.items()
        },
        "languages": languages if others else None,
        "warnings": [] if published else menu["warnings"],
        "downloads": {path: len(content) for path, content in downloads.items()},
        "pyscript": f"./{paths['core.js']}",
        "worker": "sw.js" if published else None,
    }
    pyscript = {
        "interpreter": f"./{paths['pyodide.js']}",
        "files": {f"./{paths['app.zip']}": "app.zip"},
        "plugins": [f"!{plugin}" for plugin in _PLUGINS.split()],
    }
    if url:  # link previews need the picture's whole address
        picture = 'property="og:image" content="'
        page = page.replace(picture, picture + html.escape(urljoin(f"{url.rstrip('/')}/", ".")))
    page = _fill(
        page,
        identity.placeholders(),
        site=html.escape(json.dumps(site)),
        pyscript=html.escape(json.dumps(pyscript)),
        **choices(menu),
    )
    files["index.html"] = page.encode()
    if published:
        large = downloads | numpy | worker_code
        stored = {path: _to_store(path, content, large) for path, content in files.items()}
        worker = (WEB / "sw.js").read_text("utf-8")
        worker = worker.replace("{/* site */}", json.dumps({"VERSION": version, "FILES": stored}))
        files |= {"sw.js": worker.encode(), ".nojekyll": b""}
    warn(menu)
    return files


@cache
def fetch_runtime() -> tuple[Path, Files, Stdlib]:
    """Fetch PyScript and Pyodide, and return their folder, their files and Python's library."""
    node_modules = npm.install(WEB)
    numpy_for_the_page()
    pyodide, pyscript = node_modules / "pyodide", node_modules / "@pyscript/core/dist"
    # The error plugin is fetched even to be switched off.
    scripts = [*pyscript.glob("core*.js"), *pyscript.glob("error-*.js")]
    wanted = [*scripts, pyodide / "pyodide.asm.wasm"]
    files = {file.name: file.read_bytes() for file in sorted(wanted)}
    files["xz.js"] = (node_modules / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()
    # Some hosts serve .mjs as plain text, which browsers refuse to run.
    for name in "pyodide", "pyodide.asm":
        module = (pyodide / f"{name}.mjs").read_bytes()
        files[f"{name}.js"] = module.replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return node_modules, _hashed("runtime", files), Stdlib(node_modules)


def _hashed(name: str, files: Files) -> Files:
    """Put files in a folder whose name has a hash of them, so that old and new never mix."""
    folder = f"{name}-{digest(*files.values())}"
    return {f"{folder}/{path}": content for path, content in files.items()}


def _to_store(path: str, content: bytes, downloads: Files) -> dict[str, object]:
    """Return what the service worker needs to know of a file."""
    unpacked = path.removesuffix(".xz") if path in downloads else path
    integrity = "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
    return {"integrity": integrity, "type": content_type(unpacked), "packed": unpacked != path}


def _filled_in(source: str, menu: Menu, tag: str = "") -> str:
    """Return the page with its name and its menus, in the site's language or in this one."""
    return _fill(source, read_identity(source).placeholders(), **choices(menu, tag))


def _fill(page: str, optional: dict[str, str], **needed: str) -> str:
    """Fill in the page's {{placeholders}}."""
    for name in needed:
        if "{{" + name + "}}" not in page:
            raise Problem("web/index.html has lost its {{" + name + "}} placeholder.")
    parts = optional | needed
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts.get(found[1], found[0]), page)
