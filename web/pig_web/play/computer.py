"""Choose the computer's moves, at a pace that a person can follow."""

from collections.abc import Callable

from pig_core.match import Match
from pig_core.players import PERFECT, STRATEGIES, ask, only_move, position_in
from pig_web.advice.advisor import Advisor
from pig_web.notices import Notices, Topic
from pig_web.ports import Clock, Timer, View
from pig_web.words import status as words

_PACE = 0.7  # seconds between moves
_FIRST_MOVE = 1.2  # time to read how the last turn ended
_HURRIED = 0.03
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
        self._view, self._clock, self._notices, self._advisor = view, clock, notices, advisor
        self._move = move
        self._timer: Timer | None = None
        self._hurried = False

    def watch(self, match: Match) -> None:
        """Call this after every change. Whatever was planned for the old state is dropped."""
        mid_turn = match.game.previous is not None
        self._hurried &= mid_turn
        self._think_after(_HURRIED if self._hurried else _PACE if mid_turn else _FIRST_MOVE, match)

    def hurry(self, match: Match) -> None:
        """Play out this turn, and no other."""
        if match.computers_turn and not self._hurried:
            self._hurried = True
            self._think_after(0, match)

    def _think_after(self, seconds: float, match: Match) -> None:
        if self._timer:
            self._timer.cancel()
        if match.computers_turn:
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
        game, player = match.game, match.to_move
        if (only := only_move(game)) is not None:
            return only
        try:
            if player != PERFECT:
                return ask(STRATEGIES[player], position_in(game))
            if game.previous is None:  # no need to wait for the solver
                return True
            odds = self._advisor.odds(game)
            return odds.chances(game).says_roll(game) if odds else None
        except Exception as error:
            culprit = STRATEGIES.get(player, game.variant.rule)
            why = words.failure(f"The player {player} failed, so it holds.", error, culprit)
            self._notices.show(Topic.FAULT, why)
            return False
