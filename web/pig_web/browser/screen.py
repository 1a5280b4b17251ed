"""Keep the screen awake, where the browser allows."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser.dom import when


class Screen:
    def __init__(self) -> None:
        self._is_wanted = False
        self._lock: Any = None
        self._asking: asyncio.Task[None] | None = None

        @when("visibilitychange", window)  # the browser lets go whenever the tab is hidden
        def ask_again(event: Any) -> None:
            self.keep_awake(self._is_wanted)

    def keep_awake(self, wanted: bool) -> None:
        """Ask for the wake lock, or let it go.

        Call this at every move, as Safari agrees only while a tap or a key is being handled.
        """
        self._is_wanted = wanted
        if self._lock and (self._lock.released or not wanted):
            self._lock.release()
            self._lock = None
        if wanted and not (self._lock or self._asking):
            with suppress(JsException, AttributeError):  # an old browser has no such thing
                request = window.navigator.wakeLock.request("screen")
                self._asking = asyncio.create_task(self._receive(request))

    async def _receive(self, request: Awaitable[Any]) -> None:
        with suppress(JsException):  # as on a low battery
            self._lock = await request
        self._asking = None
        if not self._is_wanted:
            self.keep_awake(False)
