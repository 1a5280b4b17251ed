"""Exact win rates of two players."""

from pig_core.odds.limits import NATIVE, TooLarge
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.step3_fill.assumptions import require_usual_engine
from pig_core.solver.step4_answer.chain import Chain
from pig_core.solver.step4_answer.odds import Odds
from pig_core.solver.step4_answer.sides import Side, side_of
from pig_core.work import Work, part

# How every turn ends is kept, which takes more memory than solving.
LIMITS = NATIVE._replace(target=500)


def duel(
    first: Strategy | Odds, second: Strategy | Odds, variant: Variant, target: int
) -> Work[tuple[float, float]]:
    """The chance that `first` wins when it starts, and when it does not."""
    if target > LIMITS.target:
        raise TooLarge(f"the winning score is above {LIMITS.target}")
    turns = Turns(variant, target, LIMITS)
    rates = yield from meet(side_of(first, turns), side_of(second, turns))
    yield from require_usual_engine(variant, target)
    return rates


def meet(first: Side, second: Side) -> Work[tuple[float, float]]:
    chain = Chain(first, second)
    yield from part(chain.explore(), 0, 0.7)
    return (yield from part(chain.first_wins(), 0.7, 1))
