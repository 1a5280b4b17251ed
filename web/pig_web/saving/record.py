"""Games won and lost on this device by a person alone against each computer."""

import json

from pig_core.match import Match, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.catalogue import Catalogue, is_custom, name_in
from pig_web.ports import Store, View
from pig_web.saving import keys
from pig_web.saving.best import best_with
from pig_web.saving.stored_json import WRONG_SHAPE, parse
from pig_web.words import alone, coach, common, table

_KEPT = 40  # opponents
_APPROXIMATE = "(approximate)"  # the stored name of the best, where it was not perfect
_CUSTOM = " (workshop)"  # ends the stored name of a strategy from there, whatever its text was


class Record:
    def __init__(self, view: View, store: Store, catalogue: Catalogue) -> None:
        self._view, self._store, self._catalogue = view, store, catalogue

    def update(self, match: Match, step: Step | None) -> None:
        if step and step.after.winner is None:
            return
        against, opponent = self._read(), _opponent(match)
        if opponent == PERFECT and match.is_approximate:
            opponent = _APPROXIMATE
        if step and opponent:
            won, lost = against.pop(opponent, (0, 0))
            against[opponent] = (won, lost + 1) if match.computer_beat_a_person else (won + 1, lost)
            latest = dict(list(against.items())[-_KEPT:])
            self._store.put(keys.RECORD, json.dumps({"version": 1, "against": latest}))
        lines = {name: table.record(self._shown(name), *games) for name, games in against.items()}
        best = None
        if match.is_alone:
            best = best_with(match, self._store, self._catalogue, is_new=step is not None)
        line = lines.get(opponent, "") if best is None else alone.best(match, best)
        self._view.show_record(line, list(lines.values()))

    def _shown(self, name: str) -> str:
        if name == _APPROXIMATE:
            return coach.NOT_PERFECT
        if name.endswith(_CUSTOM):
            return common.from_the_workshop(name.removesuffix(_CUSTOM))
        return self._catalogue.level(name)

    def _read(self) -> dict[str, tuple[int, int]]:
        try:
            against = dict(parse(self._store.get(keys.RECORD) or "")["against"])
            return {str(name): (int(won), int(lost)) for name, (won, lost) in against.items()}
        except WRONG_SHAPE:
            return {}


def _opponent(match: Match) -> str:
    """Empty unless one person played one computer."""
    computers = [seat.player for seat in match.seats if seat.player != HUMAN]
    if len(match.seats) != 2 or len(computers) != 1:
        return ""
    (computer,) = computers
    return name_in(computer) + _CUSTOM if is_custom(computer) else computer
