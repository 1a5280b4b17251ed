"""Keep the screen awake, where the browser allows."""

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from pig_web.browser import tasks


class Screen:
    def __init__(self) -> None:
        self._is_wanted = False
        self._lock: Any = None
        # The browser lets go whenever the tab is hidden.
        window.addEventListener("visibilitychange", create_proxy(lambda _: self._ask()))

    def keep_awake(self, wanted: bool) -> None:
        if wanted != self._is_wanted:
            self._is_wanted = wanted
            self._ask()

    def _ask(self) -> None:
        tasks.start(self._update())

    async def _update(self) -> None:
        with suppress(JsException, AttributeError):  # as on a low battery, or in an old browser
            if self._is_wanted:
                self._let_go(instead=await window.navigator.wakeLock.request("screen"))
        if not self._is_wanted:
            self._let_go(instead=None)

    def _let_go(self, instead: Any) -> None:
        if self._lock:
            self._lock.release()
        self._lock = instead
