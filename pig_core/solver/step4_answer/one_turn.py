"""What a single turn scores, for someone who holds at a fixed number.

It is the first turn of a game for two, and reaching the target is nothing special.
"""

from collections import defaultdict
from random import Random

from pig_core.game import hold, init, roll
from pig_core.odds.limits import Limits, NeverEnds
from pig_core.rules import Variant
from pig_core.solver.step1_ask.rolls import ABOUT_SCORES
from pig_core.solver.step1_ask.terms import Scores
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.step3_fill.spread import spread
from pig_core.work import Work

_MOST_ROLLS = 20_000  # in one real turn


class OneTurn:
    def __init__(self, variant: Variant, target: int, limits: Limits) -> None:
        self._variant, self._target = variant, target
        self._turns = Turns(variant, target, limits)

    @property
    def depends_on_the_scores(self) -> bool:
        """Judged by the turns that have been drawn so far."""
        turns = self._turns
        read = turns.rolls.rule.ever_read & {"others", "target", *ABOUT_SCORES}
        return bool(read or len(turns.rolls.changes) > 1 or self._variant.on_hold)

    def chances(self, hold_at: int, drawn_to: int = 0) -> Work[dict[int, float]]:
        """Of each score, the lowest first.

        To try many numbers, give the highest as `drawn_to`, and one graph serves them all.
        """
        turn = yield from self._turns.at(Scores(0, 0), max(hold_at, drawn_to))
        holds, ends = spread(turn.graph, lambda node: turn.graph.totals[node] < hold_at)
        found = defaultdict[int, float](float)
        for node, chance in holds.items():
            found[turn.after_holding(node)[0]] += chance
        for change, chance in ends.items():
            found[turn.graph.changes[change].apply(0, 0)[0]] += chance
        yield 0.0
        return dict(sorted(found.items()))

    def play(self, hold_at: int, dice: Random) -> Work[int]:
        """One real turn, through the engine. Returns its score."""
        game = init(self._variant, self._target)
        for _ in range(_MOST_ROLLS):
            if game.turn_total >= hold_at and not game.must_roll:
                return hold(game).scores[0]
            game = roll(game, *self._variant.throw(dice))
            if not game.previous:
                return game.scores[0]
            yield 0.0
        raise NeverEnds("a turn can go on for ever, or nearly")


def mean(chances: dict[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())
