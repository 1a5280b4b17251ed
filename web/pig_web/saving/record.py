"""Games won and lost on this device by a person alone against each computer."""

import json
import re

from pig_core.match import Match, Step
from pig_core.players import HUMAN
from pig_web.catalogue import MARK
from pig_web.ports import Store, View
from pig_web.saving.format import Unusable, parse

_KEPT = 40  # opponents


class Record:
    def __init__(self, view: View, store: Store) -> None:
        self._view, self._store = view, store

    def watch(self, match: Match, step: Step | None) -> None:
        if step and step.after.winner is None:
            return
        against, players = self._read(), [seat.player for seat in match.seats]
        opponent = ""
        if len(players) == 2 and players.count(HUMAN) == 1:
            opponent = re.sub(f"{MARK}.*", " (workshop)", players[1 - players.index(HUMAN)])
        if step and opponent:
            won, lost = against.pop(opponent, (0, 0))
            against[opponent] = (won + 1, lost) if match.to_move == HUMAN else (won, lost + 1)
            latest = dict(list(against.items())[-_KEPT:])
            self._store.put("record", json.dumps({"version": 1, "against": latest}))
        lines = {name: f"Against {name}: won {w}, lost {n}" for name, (w, n) in against.items()}
        self._view.show_record(lines.get(opponent, ""), sorted(lines.values()))

    def _read(self) -> dict[str, tuple[int, int]]:
        try:
            against = parse(self._store.get("record") or "")["against"]
            return {name: (int(won), int(lost)) for name, (won, lost) in dict(against).items()}
        except (Unusable, ValueError, TypeError, KeyError, OverflowError):
            return {}
