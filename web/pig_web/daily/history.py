"""Keep the days whose game has been played on this device, and work out the streak from them.

A day is counted from 1970.
"""

from __future__ import annotations

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from pig_web.saving.stored_json import WRONG_SHAPE, parse

if TYPE_CHECKING:
    from pig_web.browser.storage import Storage

KEY = "days"
_OLD_KEY = "streak"  # which has only a last day, and the number of days in a row up to it
_LONGEST_OLD_STREAK = 5000  # any more is damage


class Played(NamedTuple):
    accuracy: int | None  # a percentage, once the game has been finished and judged
    is_late: bool  # it was begun after its day, so it adds to no streak


class History:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def days(self) -> dict[int, Played]:
        """Return each day that has been played."""
        days = {}
        with suppress(*WRONG_SHAPE):
            old = parse(self._storage.get(_OLD_KEY) or "")
            count = min(int(old["days"]), _LONGEST_OLD_STREAK)
            days = {int(old["day"]) - back: Played(None, False) for back in range(count)}
        with suppress(*WRONG_SHAPE):
            days |= _from_json(parse(self._storage.get(KEY) or ""))
        return days

    def add(self, more: dict[int, Played]) -> bool:
        """Add these days, and return whether they could be stored. Nothing known is overwritten."""
        before = self.days()
        days = dict(before)
        for day, new in more.items():
            old = days.get(day, new)
            accuracy = new.accuracy if old.accuracy is None else old.accuracy
            days[day] = Played(accuracy, old.is_late and new.is_late)
        return days == before or self._storage.put(KEY, json.dumps(_to_json(days)))

    def streak(self, today: int) -> int:
        """Count the days in a row up to today. A streak lasts until a whole day has been missed."""
        streaks = self._streaks()
        # Tomorrow's game can come early, in a link from a friend in the east.
        return max(streaks.get(day, 0) for day in (today - 1, today, today + 1))

    def longest_streak(self) -> int:
        return max(self._streaks().values(), default=0)

    def to_carry(self) -> object:
        """Return the history as JSON data, for another device."""
        return _to_json(self.days())

    def take_in(self, carried: Any) -> bool:
        return self.add(_from_json(carried))

    def _streaks(self) -> dict[int, int]:
        """Return, for each day that counts, the length of the streak that ends with it."""
        streaks: dict[int, int] = {}
        for day, played in sorted(self.days().items()):
            if not played.is_late:
                streaks[day] = streaks.get(day - 1, 0) + 1
        return streaks


def _to_json(days: dict[int, Played]) -> object:
    accuracies = {day: days[day].accuracy for day in sorted(days)}
    late = [day for day in accuracies if days[day].is_late]
    return {"version": 1, "accuracy": accuracies, "late": late}


def _from_json(data: Any) -> dict[int, Played]:
    late = set(data["late"])
    return {
        int(day): Played(None if accuracy is None else int(accuracy), int(day) in late)
        for day, accuracy in dict(data["accuracy"]).items()
    }
