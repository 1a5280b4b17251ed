"""Solved games, as bytes: those published with the site, and the latest solved in this browser."""

from contextlib import suppress

from pyodide.ffi import JsException, to_js
from pyscript import window

from pig_web.browser.clock import Clock
from pig_web.browser.downloading import download

_CACHE = f"{window.pig.prefix}solved"
_KEPT = 12


class Solved:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: dict[str, bytes] = {}  # as the cache takes a moment, and may be blocked

    async def load(self, name: str) -> bytes:
        """Return the solution with this name, or no bytes if there is none."""
        with suppress(JsException, AttributeError, OSError):
            if published := window.pig.site.solutions.to_py().get(name):
                return bytes((await download(published, patience=30)).to_bytes())
            if response := await (await window.caches.open(_CACHE)).match(_path(name)):
                return bytes((await response.arrayBuffer()).to_bytes())
        return self._latest.get(name, b"")

    def keep(self, name: str, packed: bytes) -> None:
        self._latest = {name: packed}
        self._clock.start(_store(name, packed))

    async def forget_all(self) -> None:
        with suppress(JsException, AttributeError):
            await window.caches.delete(_CACHE)


async def _store(name: str, packed: bytes) -> None:
    with suppress(JsException, AttributeError):  # it is then solved again at the next visit
        cache = await window.caches.open(_CACHE)
        await cache.put(_path(name), window.Response.new(to_js(packed)))
        for oldest in list(await cache.keys())[:-_KEPT]:
            await cache.delete(oldest)


def _path(name: str) -> str:
    """Name it with a hash of pig_core too, so that an edited rule never meets an old solution."""
    return f"solutions/{window.pig.site.core}-{name}"
