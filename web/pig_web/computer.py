"""Choose Player 2's moves, at a pace that a person can follow."""

import asyncio
from collections.abc import Callable

from pyscript import document

from pig_core.players import PERFECT, STRATEGIES, ask, only_move, position_in
from pig_web import notice
from pig_web.match import Match
from pig_web.oracle import Oracle

_PACE = 0.9  # seconds between moves
_FIRST_MOVE = 1.4  # time to read how the last turn ended
_RETRY = 0.2


class Computer:
    def __init__(self, oracle: Oracle, move: Callable[[bool], object]) -> None:
        self._oracle, self._move = oracle, move
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, match: Match) -> None:
        """Call this after every change. Whatever was planned for the old state is dropped."""
        if self._timer:
            self._timer.cancel()
        if match.computers_turn:
            self._think_after(_PACE if match.game.turn_total else _FIRST_MOVE, match)

    def _think_after(self, seconds: float, match: Match) -> None:
        self._timer = asyncio.get_event_loop().call_later(seconds, self._think, match)

    def _think(self, match: Match) -> None:
        unwatched = document.hidden or document.querySelector("dialog[open]")
        rolls = None if unwatched else self._choose(match)
        if rolls is None:
            self._think_after(_PACE if unwatched else _RETRY, match)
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
            advisor = self._oracle.advisor(game)
            return advisor.chances(game).says_roll(game) if advisor else None
        except Exception as error:
            notice.show_error(f"The player {match.opponent} failed, so it holds.", error)
            return False
