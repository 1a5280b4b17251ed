"""A presentation clicker has two buttons, which must run a whole class game."""

from collections.abc import Callable

from pig_core.match import Match
from pig_web.game.scene import Table
from pig_web.language import tr
from pig_web.ports import View


class Clicker:
    def __init__(
        self, view: View, table: Table, roll: Callable[[bool], None], rematch: Callable[[], None]
    ) -> None:
        self._view, self._table, self._roll, self._rematch = view, table, roll, rematch
        self._asked_after: Match | None = None

    def forward(self, by_hand: bool) -> None:
        """It rolls. Once a class game is over, it takes two presses to start another."""
        match = self._table.match
        if not (match.is_for_a_class and match.game.winner is not None):
            self._roll(by_hand)
        elif by_hand and self._table.pause.is_on:  # it was meant for the last round
            return
        elif self._asked_after is match:
            self._rematch()
        else:
            self._asked_after = match
            self._view.say(tr("Press once more to play again."))
