"""Solved tables: those published with the site, and the latest that this browser has solved."""

from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException, to_js
from pyscript import window

from pig_web.browser import clock as timers
from pig_web.browser.downloading import download

_CACHE = f"{window.pig.prefix}solved"
_KEPT = 12

_latest: dict[str, bytes] = {}  # as the cache takes a moment, and may be blocked


def load(name: str, then: Callable[[bytes], object]) -> None:
    """`then` is given no bytes if there is no such table."""

    async def find() -> None:
        table, published = _latest.get(name, b""), window.pig.site.tables.to_py().get(name)
        with suppress(JsException, AttributeError, OSError):
            if published:
                table = (await download(published, patience=30)).to_bytes()
            elif response := await (await window.caches.open(_CACHE)).match(_path(name)):
                table = (await response.arrayBuffer()).to_bytes()
        then(table)

    timers.in_background(find())


def keep(name: str, table: bytes) -> None:
    async def store() -> None:
        with suppress(JsException, AttributeError):  # it is then solved again at the next visit
            cache = await window.caches.open(_CACHE)
            await cache.put(_path(name), window.Response.new(to_js(table)))
            for oldest in list(await cache.keys())[:-_KEPT]:
                await cache.delete(oldest)

    _latest.clear()
    _latest[name] = table
    timers.in_background(store())


async def forget_all() -> None:
    with suppress(JsException, AttributeError):
        await window.caches.delete(_CACHE)


def _path(name: str) -> str:
    """It has the version of the rules and the solver, so that no edit meets an old table."""
    return f"tables/{window.pig.site.core}-{name}"
