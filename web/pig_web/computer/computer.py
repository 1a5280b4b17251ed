"""Choose the computer's moves, at a pace that a person can follow."""

from collections.abc import Callable

from pig_core.asking import ask_strategy
from pig_core.game import Game, hold, position_in
from pig_core.lookahead import last_turns
from pig_core.match import Match
from pig_core.odds.stakes import rolling_gains
from pig_core.players import only_move
from pig_web.game.catalogue import Catalogue
from pig_web.game.notices import Notices, Topic
from pig_web.language import tr
from pig_web.ports import Action, Clock, Timer, View
from pig_web.solving.solutions import Advisor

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
        catalogue: Catalogue,
    ) -> None:
        self.move: Callable[[bool], object] = lambda rolls: None
        self._view, self._clock, self._notices, self._advisor = view, clock, notices, advisor
        self._catalogue = catalogue
        self._timer: Timer | None = None
        self._next: Action | None = None  # its next move, while it has one to make
        self._is_hurried = False

    def update(self, match: Match | None) -> None:
        """Call this after every change. Whatever was planned for the old state is dropped."""
        if self._timer:
            self._timer.cancel()
        self._next = None
        if not (match and match.game.previous):
            self._is_hurried = False
        if match and match.computers_turn:
            self._next = lambda: self._think(match)
            if self._is_hurried:
                self._think_after(_HURRIED)
            else:
                self._think_after(_PACE if match.game.previous else _FIRST_MOVE)

    def hurry(self) -> None:
        """Play out this turn, and no other."""
        if self._next and not self._is_hurried:
            self._is_hurried = True
            self._think_after(0)

    def _think_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if self._next:
            self._timer = self._clock.call_later(seconds, self._next)

    def _think(self, match: Match) -> None:
        if not self._view.is_in_sight():
            self._think_after(_PACE)
            return
        rolls = self._choose(match)
        if rolls is None:
            self._think_after(_RETRY)
        else:
            self.move(rolls)

    def _choose(self, match: Match) -> bool | None:
        """True to roll, False to hold, or None while the game is being solved."""
        game, strategy = match.game, self._catalogue.strategy(match.to_move)
        try:
            if (only := only_move(game)) is not None:
                return only
            if strategy:
                return _holding_gives_up(game) or ask_strategy(strategy, position_in(game))
            solution = None if match.is_alone else self._advisor.solution(game)
            if self._advisor.is_waiting and not match.is_alone:
                return None
            if solution and solution.is_exact_at(game):
                return solution.chances(game).says_roll(game)
            match.is_approximate = True
            if _holding_gives_up(game) or not (game.previous or last_turns(game)):
                return True
            if solution and len(game.scores) > 2:
                return solution.against_the_leader(game).says_roll(game)
            return rolling_gains(game)
        except Exception as error:
            level = self._catalogue.level(match.to_move, match)
            what = tr("The player {name} failed, so it holds.", name=level)
            mistake = self._catalogue.explain(error, strategy or game.variant.rule)
            self._notices.show(Topic.FAULT, f"{what}\n{mistake}")
            return False


def _holding_gives_up(game: Game) -> bool:
    """Whether it would end its last turn behind, after which the leader need only pass."""
    if not last_turns(game):
        return False
    held = hold(game)
    return held.scores[game.player] < max(held.scores)
