"""Solved tables: those published with the site, and those that this browser solved and kept."""

import asyncio

from pyodide.ffi import JsException, to_js
from pyscript import window

from pig_core import VARIANTS
from pig_core.work import WAIT, Work
from pig_web.notices import Notices, Topic

_CACHE = f"{window.pig.prefix}solved"
_KEPT = 12


class SolvedTables:
    version: str = window.pig.site.solver

    def __init__(self, notices: Notices) -> None:
        keys = window.pig.site.to_py()["keys"]
        self.published = {VARIANTS[name]: keys[name] for name in keys if name in VARIANTS}
        self._notices = notices

    def load(self, path: str) -> Work[bytes]:
        task = asyncio.ensure_future(self._load(path))
        while not task.done():
            yield WAIT
        return task.result()

    def keep(self, path: str, table: bytes) -> None:
        self._keeping = asyncio.ensure_future(self._keep(path, table))

    async def _load(self, path: str) -> bytes:
        try:
            if path in window.pig.site.tables:
                response = await window.fetch(path, signal=window.AbortSignal.timeout(10_000))
            else:
                response = await (await window.caches.open(_CACHE)).match(path)
            return (await response.arrayBuffer()).to_bytes() if response else b""
        except (JsException, AttributeError):
            return b""

    async def _keep(self, path: str, table: bytes) -> None:
        try:
            cache = await window.caches.open(_CACHE)
            await cache.put(path, window.Response.new(to_js(table)))
            for oldest in list(await cache.keys())[:-_KEPT]:
                await cache.delete(oldest)
        except (JsException, AttributeError):
            what = "The solved game can’t be kept here, so it will be solved each visit."
            self._notices.show(Topic.TABLES, what)
        else:
            self._notices.clear(Topic.TABLES)
