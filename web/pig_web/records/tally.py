"""Store the games won and lost against each computer, here and on the player's other devices.

Each device's games are kept apart, under a number of its own. So a text from another device can be
pasted any number of times, or sent back again, and no game is counted twice.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from pig_web.game.prompt import new_id
from pig_web.saving.stored_json import WRONG_SHAPE, parse

if TYPE_CHECKING:
    from pig_web.browser.storage import Storage

KEY, _ELSEWHERE = "record", "record-elsewhere"
_OPPONENTS_KEPT = 40

Against = dict[str, tuple[int, int]]  # games won and lost, by the computer's stored name


class Tally:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def count(self, opponent: str, has_won: bool) -> None:
        against = self._here()
        won, lost = against.pop(opponent, (0, 0))
        against[opponent] = (won + 1, lost) if has_won else (won, lost + 1)
        self._store_here(dict(list(against.items())[-_OPPONENTS_KEPT:]))

    def totals(self) -> Against:
        """Add up the games of all devices. The computer that was played last here comes last."""
        totals: Against = {}
        for against in *self._elsewhere()[1].values(), self._here():
            for name, (won, lost) in against.items():
                won_before, lost_before = totals.pop(name, (0, 0))
                totals[name] = won_before + won, lost_before + lost
        return totals

    def by_device(self) -> dict[str, Against]:
        this_device, others = self._elsewhere()
        if not self._store_elsewhere(this_device, others):
            this_device = "0"  # it must be the same in every text, even if it can't be stored
        return others | {this_device: self._here()}

    def take_in(self, by_device: Any) -> bool:
        """Keep the higher count for each device, and return whether that could be stored."""
        this_device, others = self._elsewhere()
        devices = others | {this_device: self._here()}
        for device, theirs in dict(by_device).items():
            ours = devices.setdefault(device, {})
            for name, (won, lost) in _checked(theirs).items():
                our_won, our_lost = ours.get(name, (0, 0))
                ours[name] = max(won, our_won), max(lost, our_lost)
        here = devices.pop(this_device)  # a phone that was restored from a backup has this number
        others = {device: against for device, against in devices.items() if against}
        return self._store_here(here) and self._store_elsewhere(this_device, others)

    def _here(self) -> Against:
        try:
            return _checked(parse(self._storage.get(KEY) or "")["against"])
        except WRONG_SHAPE:
            return {}

    def _elsewhere(self) -> tuple[str, dict[str, Against]]:
        """Return this device's number, and the games of the others by their numbers."""
        try:
            stored = parse(self._storage.get(_ELSEWHERE) or "")
            others = {device: _checked(each) for device, each in dict(stored["others"]).items()}
            return str(stored["device"]), others
        except WRONG_SHAPE:
            return str(new_id() % 10**6), {}

    def _store_here(self, against: Against) -> bool:
        return self._storage.put(KEY, json.dumps({"version": 1, "against": against}))

    def _store_elsewhere(self, this_device: str, others: dict[str, Against]) -> bool:
        stored = {"version": 1, "device": this_device, "others": others}
        return self._storage.put(_ELSEWHERE, json.dumps(stored))


def _checked(against: Any) -> Against:
    return {str(name): (int(won), int(lost)) for name, (won, lost) in dict(against).items()}
