"""Count the games won and lost against each computer, and choose the line under a result."""

import json
from typing import Any

from pig_core.match import Match, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.game.prompt import new_id
from pig_web.game.scene import Scene
from pig_web.game.words import common
from pig_web.language import tr
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_RECORD, _BEST, _ELSEWHERE = "record", "best", "record-elsewhere"  # keys in storage
_OPPONENTS_KEPT = 40
_APPROXIMATE = "(approximate)"  # the stored name of the best computer, where it was not perfect
_NOT_SHIPPED = " (workshop)"  # ends the stored name of a strategy that was written in the page


class Records:
    def __init__(self, page: Page) -> None:
        self.lines: dict[str, str] = {}  # by the stored name of each computer that has been played
        self._page, self._storage = page, page.browser.storage
        self._best = ""  # the line for a finished game at one seat
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)
        page.carried["records"] = self
        self._storage.on_change((_RECORD, _BEST), self._follow_another_tab)

    def to_carry(self) -> object:
        """Return the record and the bests, apart from what has a name from the workshop."""
        from pig_web.records import bests

        device, elsewhere = self._elsewhere()
        self._store_elsewhere(device, elsewhere)  # so that this device's number never changes
        for name, (won, lost) in self._against().items():
            if not name.endswith(_NOT_SHIPPED):
                elsewhere |= {f"{device} won {name}": won, f"{device} lost {name}": lost}
        return {"games": elsewhere, "bests": bests.to_carry(self._page, _BEST)}

    def take_in(self, carried: Any) -> bool:
        """Merge another device's. Each device's games are counted apart, so none counts twice."""
        from pig_web.records import bests

        device, elsewhere = self._elsewhere()
        for key, count in dict(carried["games"]).items():
            if not key.startswith(f"{device} "):
                elsewhere[key] = max(int(count), elsewhere.get(key, 0))
        stored = bests.take_in(self._page, _BEST, carried["bests"])
        stored &= self._store_elsewhere(device, elsewhere)
        self._game_changed(self._page.match, None)
        return stored

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if step and not match.is_over:
            return
        has_just_ended = step is not None
        against, opponent = self._against(), self._opponent(match)
        if has_just_ended and opponent:
            won, lost = against.pop(opponent, (0, 0))
            against[opponent] = (won, lost + 1) if match.computer_beat_a_person else (won + 1, lost)
            latest = dict(list(against.items())[-_OPPONENTS_KEPT:])
            self._storage.put(_RECORD, json.dumps({"version": 1, "against": latest}))
        for key, count in self._elsewhere()[1].items():
            _, result, name = key.split(" ", 2)
            won, lost = against.get(name, (0, 0))
            against[name] = (won + count, lost) if result == "won" else (won, lost + count)
        self.lines = {name: self._line(name, *games) for name, games in against.items()}

        self._best = ""
        is_a_persons = match.is_alone and match.to_move == HUMAN and not match.has_changed_hands
        if match.is_over and is_a_persons:
            from pig_web.records.bests import best_line  # not needed until such a game ends

            self._best = best_line(
                self._page, _BEST, has_just_ended and self._page.scene.is_personal
            )

    def _describe(self, scene: Scene) -> None:
        if scene.match.is_over and scene.is_personal:
            line = self._best or self.lines.get(self._opponent(scene.match), "")
            scene.texts.setdefault("#record", line)  # unless a feature has put its own there

    def _follow_another_tab(self) -> None:
        self._game_changed(self._page.match, None)
        self._page.redraw()

    def _against(self) -> dict[str, tuple[int, int]]:
        try:
            against = dict(parse(self._storage.get(_RECORD) or "")["against"])
            return {str(name): (int(won), int(lost)) for name, (won, lost) in against.items()}
        except WRONG_SHAPE:
            return {}

    def _elsewhere(self) -> tuple[int, dict[str, int]]:
        """Return this device's number, and other devices' games, as in {"123 won easy": 4}."""
        try:
            stored = parse(self._storage.get(_ELSEWHERE) or "")
            games = dict(stored["games"]).items()
            return int(stored["device"]), {key: int(n) for key, n in games if key.count(" ") > 1}
        except WRONG_SHAPE:
            return new_id() % 10**6, {}

    def _store_elsewhere(self, device: int, games: dict[str, int]) -> bool:
        stored = {"version": 1, "device": device, "games": games}
        return self._storage.put(_ELSEWHERE, json.dumps(stored))

    def _opponent(self, match: Match) -> str:
        """Return the computer's stored name if one person played one computer, or else ""."""
        computers = [seat.player for seat in match.seats if seat.player != HUMAN]
        if len(match.seats) != 2 or len(computers) != 1 or match.has_changed_hands:
            return ""
        (computer,) = computers
        if computer == PERFECT:
            return PERFECT if is_perfect_in(match) else _APPROXIMATE
        if computer in self._page.catalogue.shipped.strategies:
            return computer
        return self._page.catalogue.level(computer) + _NOT_SHIPPED

    def _line(self, stored_name: str, won: int, lost: int) -> str:
        computer = self._shown(stored_name)
        return tr(
            "Against {computer}: won {won}, lost {lost}", computer=computer, won=won, lost=lost
        )

    def _shown(self, stored_name: str) -> str:
        """Give the name that the table has for a computer, or its id if it has none of its own."""
        if stored_name == _APPROXIMATE:
            return common.approximate(self._shown(PERFECT))
        if stored_name.endswith(_NOT_SHIPPED):
            return tr("{title} (workshop)", title=stored_name.removesuffix(_NOT_SHIPPED))
        return common.given_name(stored_name) or self._page.catalogue.level(stored_name)
