"""Download the part of a feature that the first visit leaves out.

That part is the feature's `later.py`, with whatever only it imports. The build zips it by itself.
"""

import importlib
import sys
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser.downloading import download


class Parts:
    def loaded(self, feature: str) -> Any:
        """Return the feature's `later` module, or None if it has not been downloaded."""
        return sys.modules.get(f"pig_web.{feature}.later")

    async def fetch(self, feature: str) -> Any:
        """Download the feature's `later` module and return it, or return None if that fails."""
        if not self.loaded(feature):
            with suppress(JsException, OSError):
                part = getattr(window.pig.site.parts, feature)
                archive = (await download(part.path)).to_bytes()
                is_whole = archive[-22:].startswith(b"PK")  # as a zip file ends
                if is_whole and not self.loaded(feature):
                    _install(feature, archive, list(part.folders))
        return self.loaded(feature)


def _install(feature: str, archive: bytes, folders: list[str]) -> None:
    """Import from a zip file. `folders` are the packages already here that it adds modules to."""
    name = f"{feature}.zip"
    with open(name, "wb") as file:  # noqa: PTH123 (pathlib would ship urllib and email)
        file.write(archive)
    sys.path.append(name)
    for folder in folders:
        importlib.import_module(folder.replace("/", ".")).__path__.append(f"{name}/{folder}")
    importlib.import_module(f"pig_web.{feature}.later")
