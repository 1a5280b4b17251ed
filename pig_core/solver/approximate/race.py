"""Under the plain ending, take the game for a race between two players who each play alone."""

from functools import lru_cache
from math import erfc, sqrt

from pig_core.game import Game
from pig_core.solver.approximate.pace import Pace
from pig_core.solver.step4_answer.odds import Odds

ENDGAME = 100  # the last points of a long game are read from a game to this target


class Race:
    def __init__(self, target: int, pace: Pace, endgame: Odds | None) -> None:
        self._target, self._pace, self._endgame = target, pace, endgame
        self._guess = lru_cache(maxsize=2**14)(self._by_pace)

    def after(self, game: Game, mine: int, theirs: int) -> float:
        if max(mine, theirs) >= self._target:
            return 1.0 if mine >= self._target else 0.0
        chance, shift = self._guess(mine, theirs), self._target - ENDGAME
        if self._endgame and min(mine, theirs) > shift:
            # It is trusted little by little, as a sudden change would bend the choices.
            trust = min(1.0, 2 * (min(mine, theirs) - shift) / ENDGAME)
            chance += trust * (self._endgame.after(game, mine - shift, theirs - shift) - chance)
        return chance

    def _by_pace(self, mine: int, theirs: int) -> float:
        """They are to move, so I must need fewer turns than they do."""
        me, them = self._pace.turns(self._target - mine), self._pace.turns(self._target - theirs)
        # Play that adapts to the score scatters more, and a last turn less. Fitted to duels.
        variance = 1.15 * self._pace.scatter * (me + them - 1.7)
        return erfc((me - them + 0.5) / sqrt(2 * variance)) / 2
