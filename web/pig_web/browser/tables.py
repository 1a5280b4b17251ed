"""Solved tables: those published with the site, and those that this browser solved and kept."""

from collections.abc import Mapping
from contextlib import suppress

from pyodide.ffi import JsException, to_js
from pyscript import window

from pig_core.rules import Variant
from pig_core.work import WAIT, Work
from pig_web.browser import tasks
from pig_web.notices import Notices, Topic
from pig_web.words.notices import TABLE_NOT_KEPT

_CACHE = f"{window.pig.prefix}solved"
_KEPT = 12


async def forget_all() -> None:
    with suppress(JsException, AttributeError):
        await window.caches.delete(_CACHE)


class SolvedTables:
    version: str = window.pig.site.solver

    def __init__(self, notices: Notices, shipped: Mapping[str, Variant]) -> None:
        published = window.pig.site.to_py()["keys"]
        self.keys: dict[tuple[Variant, int], str] = {
            (variant, variant.target): published[name]
            for name, variant in shipped.items()
            if name in published
        }
        self._notices = notices

    def load(self, path: str) -> Work[bytes]:
        task = tasks.start(self._load(path))
        while not task.done():
            yield WAIT
        return task.result()

    def keep(self, path: str, tables: bytes) -> None:
        tasks.start(self._keep(path, tables))

    async def _load(self, path: str) -> bytes:
        try:
            if path in window.pig.site.tables:
                response = await window.fetch(path, signal=window.AbortSignal.timeout(10_000))
            else:
                response = await (await window.caches.open(_CACHE)).match(path)
            return (await response.arrayBuffer()).to_bytes() if response else b""
        except (JsException, AttributeError):
            return b""

    async def _keep(self, path: str, tables: bytes) -> None:
        try:
            cache = await window.caches.open(_CACHE)
            await cache.put(path, window.Response.new(to_js(tables)))
            for oldest in list(await cache.keys())[:-_KEPT]:
                await cache.delete(oldest)
        except (JsException, AttributeError):
            self._notices.show(Topic.TABLES, TABLE_NOT_KEPT)
        else:
            self._notices.clear(Topic.TABLES)
