"""Choose Player 2's moves, at a pace that a person can follow."""

from collections.abc import Callable

from pig_core.match import Match
from pig_core.players import PERFECT, STRATEGIES, ask, only_move, position_in
from pig_web import words
from pig_web.advisor import Advisor
from pig_web.notices import Notices, Topic
from pig_web.ports import Clock, Timer, View

_PACE = 0.9  # seconds between moves
_FIRST_MOVE = 1.4  # time to read how the last turn ended
_RETRY = 0.2


class Computer:
    def __init__(
        self,
        view: View,
        clock: Clock,
        notices: Notices,
        advisor: Advisor,
        move: Callable[[bool], object],
    ) -> None:
        self._notices = notices
        self._view, self._clock, self._advisor, self._move = view, clock, advisor, move
        self._timer: Timer | None = None

    def watch(self, match: Match) -> None:
        """Call this after every change. Whatever was planned for the old state is dropped."""
        if self._timer:
            self._timer.cancel()
        if match.computers_turn:
            self._think_after(_PACE if match.game.turn_total else _FIRST_MOVE, match)

    def _think_after(self, seconds: float, match: Match) -> None:
        self._timer = self._clock.later(seconds, lambda: self._think(match))

    def _think(self, match: Match) -> None:
        if not self._view.is_watched():
            self._think_after(_PACE, match)
        elif (rolls := self._choose(match)) is None:
            self._think_after(_RETRY, match)
        else:
            self._move(rolls)

    def _choose(self, match: Match) -> bool | None:
        """True to roll, False to hold, or None while the game is being solved."""
        game = match.game
        if (only := only_move(game)) is not None:
            return only
        try:
            if match.opponent != PERFECT:
                return ask(STRATEGIES[match.opponent], position_in(game))
            if not game.turn_total:  # no need to wait for the solver
                return True
            odds = self._advisor.odds(game)
            return odds.chances(game).says_roll(game) if odds else None
        except Exception as error:
            culprit = STRATEGIES.get(match.opponent, game.variant.rule)
            what = f"The player {match.opponent} failed, so it holds."
            self._notices.show(Topic.FAULT, words.failure(what, error, culprit))
            return False
