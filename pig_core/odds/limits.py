"""How much work the solver takes on, and its reasons for refusing the rest."""

from math import inf
from typing import NamedTuple

from pig_core.endings import rounds_of
from pig_core.lookahead import has_target
from pig_core.rules import Variant


class Limits(NamedTuple):
    target: int
    states: int  # in one turn
    cases: int  # those states, times the rolls that must be tried in each
    calls: float  # of a rule, a hold or a strategy, to follow every turn from every pair of scores
    numbers: int  # in memory at once
    drawn: float  # numbers in one turn from every pair of scores, kept in memory or not
    work: float  # additions, to play that turn once at every stage of the game


NATIVE = Limits(
    target=2000,
    states=200_000,
    cases=20_000_000,
    calls=1e9,
    numbers=100_000_000,
    drawn=inf,
    work=inf,
)
IN_PAGE = Limits(
    target=300, states=8_000, cases=200_000, calls=4e6, numbers=16_000_000, drawn=48e6, work=1.5e9
)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


class TooLarge(Unsolvable):
    """It is beyond a limit."""


class NeverEnds(Unsolvable):
    """A turn or a game can go on for ever."""


def how_to_shorten(variant: Variant) -> str:
    """Return the advice for a game that is too large, which goes by how that game ends."""
    if rounds_of(variant.ending):
        return "play fewer rounds"
    if has_target(variant):
        return "lower the winning score"
    return "make its ending come sooner, and at any high score"
