"""Fetch a part of our Python that is not in the first download: "workshop" or "odds"."""

import contextlib
import importlib
import sys
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser.downloading import download


def loaded(name: str) -> Any:
    """Its main module, or None."""
    return sys.modules.get(f"pig_web.{name}.later")


async def fetch(name: str) -> Any:
    """The same, after trying to download it."""
    if not loaded(name):
        with contextlib.suppress(JsException, OSError):
            part = getattr(window.pig.site.parts, name)
            archive = (await download(part.path)).to_bytes()
            is_whole = archive[-22:].startswith(b"PK")  # as a zip file ends
            if is_whole and not loaded(name):
                _install(name, archive, list(part.folders))
    return loaded(name)


def _install(name: str, archive: bytes, folders: list[str]) -> None:
    """It adds modules to packages that are already here, which are in these folders."""
    with open(f"{name}.zip", "wb") as file:  # noqa: PTH123 (pathlib would ship urllib and email)
        file.write(archive)
    sys.path.append(f"{name}.zip")
    for folder in folders:
        importlib.import_module(folder.replace("/", ".")).__path__.append(f"{name}.zip/{folder}")
    importlib.import_module(f"pig_web.{name}.later")
