"""The time, and work that is done later."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any


class Clock:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()  # Python may drop a task that nothing refers to

    def now(self) -> float:
        """Return the time, in seconds since 1970."""
        return time.time()

    def day(self, seconds: float | None = None) -> int:
        """Return the player's own date at that time, or now, as a number of days since 1970."""
        seconds = seconds or self.now()
        return int(seconds + time.localtime(seconds).tm_gmtoff) // 86_400

    def call_later(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_event_loop().call_later(seconds, action)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run an `async` function in the background. The task that this returns can cancel it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.result()  # raises the task's error, if it had one, for errors.py to report
