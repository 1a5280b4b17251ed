"""Fetch the workshop's Python and its editor, which are not part of the first download."""

import asyncio
import importlib
import sys
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

_ARCHIVE, _ENTRY = "workshop.zip", "pig_web.workshop.main"
_under_way: set[asyncio.Task[None]] = set()


def loaded() -> Any:
    """The workshop's main module, if it is here."""
    return sys.modules.get(_ENTRY)


def fetch(then: Callable[[Any], object], with_editor: bool = False) -> None:
    """`then` gets the workshop's main module, or None if it can't be had."""

    async def run() -> None:
        editor = window.pig.loadEditor() if with_editor else None
        try:
            if not loaded():
                response = await window.fetch(window.pig.site.workshop)
                _install((await response.arrayBuffer()).to_bytes() if response.ok else b"")
            found = loaded()
        except JsException:
            found = None
        then(found if editor is None or await editor else None)

    _under_way.add(task := asyncio.create_task(run()))
    task.add_done_callback(_under_way.discard)


def _install(archive: bytes) -> None:
    if archive[-22:].startswith(b"PK") and not loaded():  # whole, as a zip file ends so
        with open(_ARCHIVE, "wb") as file:  # noqa: PTH123 (pathlib would ship urllib and email)
            file.write(archive)
        sys.path.append(_ARCHIVE)
        for name in "pig_core.check", "pig_core.solver", "pig_web", "pig_web.view":
            importlib.import_module(name).__path__.append(f"{_ARCHIVE}/{name.replace('.', '/')}")
        importlib.import_module(_ENTRY).start()


def examples() -> str:
    return str(window.pig.examples)
