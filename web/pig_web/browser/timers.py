"""Time, in seconds."""

import asyncio
from time import time as now

from pig_web.ports import Action, Timer

__all__ = ["later", "now"]


def later(seconds: float, action: Action) -> Timer:
    return asyncio.get_event_loop().call_later(seconds, action)
