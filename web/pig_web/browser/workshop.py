"""Fetch the workshop's Python and its editor, which are not part of the first download."""

import contextlib
import importlib
import sys
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser import tasks
from pig_web.ports import Action, Defined

_ARCHIVE, _ENTRY = "workshop.zip", "pig_web.workshop.main"
_LONGEST_WAIT = 15_000  # milliseconds


def is_loaded() -> bool:
    return _ENTRY in sys.modules


def load(then: Action) -> None:
    """`then` is called whether or not it worked."""

    async def fetch() -> None:
        await _fetch()
        then()

    tasks.start(fetch())


def run(text: str) -> Defined:
    defined: Defined = _main().run(text)
    return defined


def fragment_for(*texts: str) -> str:
    return str(_main().to_fragment(*texts))


def open_editor(page: object, code: str, on_failure: Action) -> None:
    async def fetch() -> None:
        editor = window.pig.loadEditor()
        await _fetch()
        if await editor and is_loaded():
            _main().open_editor(page, str(window.pig.examples), code)
        else:
            on_failure()

    tasks.start(fetch())


def _main() -> Any:
    return sys.modules[_ENTRY]


async def _fetch() -> None:
    if is_loaded():
        return
    with contextlib.suppress(JsException):
        in_time = window.AbortSignal.timeout(_LONGEST_WAIT)
        response = await window.fetch(window.pig.site.workshop, signal=in_time)
        archive = (await response.arrayBuffer()).to_bytes()
        is_whole = response.ok and archive[-22:].startswith(b"PK")  # as a zip file ends
        if is_whole and not is_loaded():
            _install(archive)


def _install(archive: bytes) -> None:
    with open(_ARCHIVE, "wb") as file:  # noqa: PTH123 (pathlib would ship urllib and email)
        file.write(archive)
    sys.path.append(_ARCHIVE)
    # It adds modules to packages that are already here.
    for folder in window.pig.site.workshopFolders:
        importlib.import_module(folder.replace("/", ".")).__path__.append(f"{_ARCHIVE}/{folder}")
    importlib.import_module(_ENTRY).start()
