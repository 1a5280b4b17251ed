"""How much work the solver takes on, and its reasons for refusing the rest."""

from math import inf
from typing import NamedTuple


class Limits(NamedTuple):
    target: int
    states: int  # in one turn
    calls: int  # of a rule, a hold or a strategy, to follow one turn from every pair of scores
    numbers: int  # in memory at once
    drawn: float  # numbers in one turn from every pair of scores, kept in memory or not
    work: float  # additions, to play that turn once at every stage of the game


NATIVE = Limits(
    target=2000, states=200_000, calls=20_000_000, numbers=100_000_000, drawn=inf, work=inf
)
IN_PAGE = Limits(
    target=300, states=8_000, calls=200_000, numbers=16_000_000, drawn=48e6, work=1.5e9
)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


class TooLarge(Unsolvable):
    """It is beyond a limit."""


class NeverEnds(Unsolvable):
    """A turn or a game can go on for ever."""
