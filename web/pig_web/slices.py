"""Run a long job in the page without holding up input."""

import asyncio
import time
from collections.abc import Callable

from pig_core.solver.work import T, Work

_SLICE = 0.008  # seconds


async def run(work: Work[T], progress: Callable[[float], object] = lambda done: None) -> T:
    try:
        while True:
            await asyncio.sleep(0)
            pause_at = time.monotonic() + _SLICE
            done = next(work)
            while time.monotonic() < pause_at:
                done = next(work)
            progress(done)
    except StopIteration as stop:
        result: T = stop.value
        return result
