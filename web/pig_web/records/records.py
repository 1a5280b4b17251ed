"""Count the games won and lost against each computer, and choose the line under a result."""

from typing import Any

from pig_core.match import Match, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.game.scene import Scene
from pig_web.game.words import common
from pig_web.language import tr
from pig_web.records import tally

_BEST = "best"  # a key in storage
_APPROXIMATE = "(approximate)"  # the stored name of the best computer, where it was not perfect
_NOT_SHIPPED = " (workshop)"  # ends the stored name of a strategy that was written in the page


class Records:
    def __init__(self, page: Page) -> None:
        self.lines: dict[str, str] = {}  # by the stored name of each computer that has been played
        self._page, self._storage = page, page.browser.storage
        self._tally = tally.Tally(self._storage)
        self._best = ""  # the line for a finished game at one seat
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)
        page.to_transfer["records"] = self
        self._storage.on_change((tally.KEY, _BEST), self._follow_another_tab)

    def to_carry(self) -> object:
        """Return the record and the bests, apart from what has a name from the workshop."""
        from pig_web.records import bests

        games = {
            device: {
                name: each for name, each in against.items() if not name.endswith(_NOT_SHIPPED)
            }
            for device, against in self._tally.by_device().items()
        }
        return {"games": games, "bests": bests.to_carry(self._page, _BEST)}

    def take_in(self, carried: Any) -> bool:
        from pig_web.records import bests

        stored = [
            self._tally.take_in(carried["games"]),
            bests.take_in(self._page, _BEST, carried["bests"]),
        ]
        self._game_changed(self._page.match, None)
        return all(stored)

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if step and not match.is_over:
            return
        has_just_ended = step is not None
        if has_just_ended and (opponent := self._opponent(match)):
            self._tally.count(opponent, has_won=not match.computer_beat_a_person)
        self.lines = {name: self._line(name, *n) for name, n in self._tally.totals().items()}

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
