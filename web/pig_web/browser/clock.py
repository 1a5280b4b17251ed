"""Time, in seconds, and work that is done later."""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from pig_web.ports import Action, Timer

T = TypeVar("T")

_under_way: set[asyncio.Task[Any]] = set()  # a task that nothing refers to may be collected


def now() -> float:
    return time.time()


def day(seconds: float | None = None) -> int:
    """The date of that time, or of now, where the player is. It is in days since 1970."""
    seconds = seconds or now()
    return int(seconds + time.localtime(seconds).tm_gmtoff) // 86_400


def call_later(seconds: float, action: Action) -> Timer:
    return asyncio.get_event_loop().call_later(seconds, action)


def in_background(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    _under_way.add(task)
    task.add_done_callback(_under_way.discard)
    return task
