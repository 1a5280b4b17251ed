"""This device's results: against each computer, alone, and the streak of daily games."""

import json
from typing import Any

from pig_core.lookahead import has_target
from pig_core.match import Match, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.daily import words as daily
from pig_web.game.catalogue import Catalogue, is_custom, name_in
from pig_web.game.words import alone, common
from pig_web.game.words import labels as table
from pig_web.language import joined, tr
from pig_web.ports import Clock, Store, View
from pig_web.records.fingerprint import fingerprint
from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_OPPONENTS_KEPT, _BESTS_KEPT = 40, 200
_APPROXIMATE = "(approximate)"  # the stored name of the best, where it was not perfect
_CUSTOM = " (workshop)"  # ends the stored name of a strategy from there, whatever its text was


class Record:
    def __init__(self, view: View, store: Store, clock: Clock, catalogue: Catalogue) -> None:
        self._view, self._store, self._clock, self._catalogue = view, store, clock, catalogue

    def update(self, match: Match, step: Step | None) -> None:
        if step and match.daily and match.daily > self._streak()[0]:
            self._write(keys.STREAK, day=match.daily, days=self.streak_on(match.daily) + 1)
        if step and step.after.winner is None:
            return
        against, opponent = self._against(), _opponent(match)
        if step and opponent:
            won, lost = against.pop(opponent, (0, 0))
            against[opponent] = (won, lost + 1) if match.computer_beat_a_person else (won + 1, lost)
            self._write(keys.RECORD, against=dict(list(against.items())[-_OPPONENTS_KEPT:]))
        lines = {name: table.record(self._shown(name), *games) for name, games in against.items()}
        if match.daily == self._clock.day():
            latest = joined(
                daily.streak(self.streak_on(match.daily)), tr("Come back tomorrow for the next.")
            )
        elif match.is_alone and match.result and not match.is_for_a_class:
            latest = self._best(match, is_new=step is not None)
        else:
            latest = lines.get(opponent, "")
        self._view.show_record(latest, list(lines.values()))

    def streak_on(self, day: int) -> int:
        """It lasts until a whole day has been missed."""
        last, days = self._streak()
        return days if day <= last + 1 else 0

    def _best(self, match: Match, is_new: bool) -> str:
        """Word the best result for this rule set and target, and store it if the game is new.

        That is the highest total, or the fewest turns. One from before the rules changed is void.
        """
        game = match.game
        rules = fingerprint(game.variant, game.target if has_target(game.variant) else 100)
        results, rules_then = self._bests("results"), self._bests("rules")
        name, result, better = self._catalogue.id_of(game.variant), game.scores[0], max
        if has_target(game.variant):
            name, result, better = f"{name}:{game.target}", game.round, min
        if rules_then.get(name, rules) != rules:  # earlier releases did not note the rules
            results.pop(name, None)
        if match.has_lost_moves or not (is_new or name in results):
            return ""
        before = results.pop(name, result)
        best = better(before, result) if is_new else before
        if is_new:
            results = dict([*results.items(), (name, best)][-_BESTS_KEPT:])
            rules_then = {each: rules_then[each] for each in rules_then if each in results}
            self._write(keys.BEST, results=results, rules=rules_then | {name: rules})
        return alone.best(match, best) if best == before else alone.best_beaten(match, before)

    def _shown(self, stored: str) -> str:
        """Give the name that the table has for a computer, or its id if it has none of its own."""
        if stored == _APPROXIMATE:
            return common.approximate(self._shown(PERFECT))
        if stored.endswith(_CUSTOM):
            return common.from_the_workshop(stored.removesuffix(_CUSTOM))
        return common.given_name(stored) or self._catalogue.level(stored)

    def _against(self) -> dict[str, tuple[int, int]]:
        try:
            against = dict(self._read(keys.RECORD)["against"])
            return {str(name): (int(won), int(lost)) for name, (won, lost) in against.items()}
        except WRONG_SHAPE:
            return {}

    def _bests(self, field: str) -> dict[str, int]:
        try:
            return {str(name): int(n) for name, n in dict(self._read(keys.BEST)[field]).items()}
        except WRONG_SHAPE:
            return {}

    def _streak(self) -> tuple[int, int]:
        """The last day that was played, and how many in a row ended with it."""
        try:
            streak = self._read(keys.STREAK)
            return int(streak["day"]), int(streak["days"])
        except WRONG_SHAPE:
            return 0, 0

    def _read(self, key: str) -> Any:
        return parse(self._store.get(key) or "")

    def _write(self, key: str, **fields: object) -> None:
        self._store.put(key, json.dumps({"version": 1, **fields}))


def _opponent(match: Match) -> str:
    """Empty unless one person played one computer."""
    computers = [seat.player for seat in match.seats if seat.player != HUMAN]
    if len(match.seats) != 2 or len(computers) != 1 or match.has_changed_hands:
        return ""
    (computer,) = computers
    if computer == PERFECT and match.is_approximate:
        return _APPROXIMATE
    return name_in(computer) + _CUSTOM if is_custom(computer) else computer
