"""How much work the solver takes on, and its reasons for refusing the rest."""

from math import inf
from typing import NamedTuple

from pig_core.endings import rounds_of
from pig_core.lookahead import has_target
from pig_core.rules import Variant


class Limits(NamedTuple):
    """The most that the solver takes on. NATIVE is for the commands, and IN_PAGE for the page."""

    target: int  # the winning score
    states: int  # the states of one turn
    cases: int  # those states, times the rolls that must be tried in each
    calls: float  # calls of a rule, a hold or a strategy, to build all the graphs of a turn
    numbers: int  # numbers in memory at once
    graph_numbers: float  # numbers in the graphs of one stage, whether or not they stay in memory
    work: float  # additions, to step through those graphs once at every stage of the game


NATIVE = Limits(2000, 200_000, 20_000_000, calls=1e9, numbers=10**8, graph_numbers=inf, work=inf)
IN_PAGE = Limits(300, 8_000, 200_000, calls=4e6, numbers=16_000_000, graph_numbers=48e6, work=1.5e9)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


class TooLarge(Unsolvable):
    """The game would take more work or memory than the limits allow."""


class NeverEnds(Unsolvable):
    """A turn or a game can go on for ever."""


def how_to_shorten(variant: Variant) -> str:
    """Return advice on making a game smaller, which depends on how that game ends."""
    if rounds_of(variant.ending):
        return "play fewer rounds"
    if has_target(variant):
        return "lower the winning score"
    return "make its ending come sooner, and at any high score"
