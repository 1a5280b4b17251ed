"""Keep the screen awake, where the browser allows."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from pig_web.browser import clock as timers


class Screen:
    def __init__(self) -> None:
        self._is_wanted = self._is_asking = False
        self._lock: Any = None
        # The browser lets go whenever the tab is hidden.
        again = create_proxy(lambda _: self.keep_awake(self._is_wanted))
        window.addEventListener("visibilitychange", again)

    def keep_awake(self, wanted: bool) -> None:
        """Call this at every move, as Safari agrees only while a tap or a key is being handled."""
        self._is_wanted = wanted
        if self._lock and (self._lock.released or not wanted):
            self._lock.release()
            self._lock = None
        if wanted and not (self._lock or self._is_asking):
            with suppress(JsException, AttributeError):  # an old browser has no such thing
                timers.in_background(self._receive(window.navigator.wakeLock.request("screen")))
                self._is_asking = True

    async def _receive(self, request: Awaitable[Any]) -> None:
        with suppress(JsException):  # as on a low battery
            self._lock = await request
        self._is_asking = False
        if not self._is_wanted:
            self.keep_awake(False)
