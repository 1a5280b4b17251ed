"""Time, in seconds."""

import asyncio
import time

from pig_web.ports import Action, Timer


def now() -> float:
    return time.time()


def call_later(seconds: float, action: Action) -> Timer:
    return asyncio.get_event_loop().call_later(seconds, action)
