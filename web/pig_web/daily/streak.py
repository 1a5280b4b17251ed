"""Count the days in a row on which today's game has been played."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from pig_web.saving.stored_json import WRONG_SHAPE, parse

if TYPE_CHECKING:
    from pig_web.browser.storage import Storage

_KEY = "streak"


def days_on(storage: Storage, day: int) -> int:
    """Return the streak as it stands on a day. It lasts until a whole day has been missed."""
    last_day, days = _read(storage)
    return days if day <= last_day + 1 else 0


def count(storage: Storage, day: int) -> None:
    """Add a day to the streak, unless it has been counted."""
    if day > _read(storage)[0]:
        storage.put(_KEY, json.dumps({"version": 1, "day": day, "days": days_on(storage, day) + 1}))


def _read(storage: Storage) -> tuple[int, int]:
    try:
        streak = parse(storage.get(_KEY) or "")
        return int(streak["day"]), int(streak["days"])
    except WRONG_SHAPE:
        return 0, 0
