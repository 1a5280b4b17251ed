"""Solved tables: those published with the site, and those that this browser solved and kept."""

from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript import window

_KEPT = 12


async def load(key: str) -> bytes:
    """The table with this key, or nothing."""
    path = _path(key)
    try:
        if path in window.pig.site.tables:
            response = await window.fetch(path, signal=window.AbortSignal.timeout(10_000))
        else:
            response = await (await _cache()).match(path)
        return (await response.arrayBuffer()).to_bytes() if response else b""
    except (JsException, AttributeError):
        return b""


async def keep(key: str, table: bytes) -> bool:
    try:
        cache = await _cache()
        await cache.put(_path(key), window.Response.new(to_js(table)))
        for oldest in list(await cache.keys())[:-_KEPT]:
            await cache.delete(oldest)
    except (JsException, AttributeError):
        return False
    return True


def _path(key: str) -> str:
    return f"tables/{window.pig.site.solver}-{key}.bin"


async def _cache() -> Any:
    return await window.caches.open(f"{window.pig.prefix}solved")
