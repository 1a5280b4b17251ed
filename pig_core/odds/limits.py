"""How much work the solver takes on, and its reasons for refusing the rest."""

from collections.abc import Set
from typing import NamedTuple


class Limits(NamedTuple):
    target: int
    calls: int  # of the rule and the hold
    branches: int  # in the graph of one turn
    branches_in_all: int  # in the graphs of all turns
    work: float  # roughly, branches times pairs of scores times sweeps


NATIVE = Limits(
    target=2000, calls=20_000_000, branches=1_000_000, branches_in_all=5_000_000, work=float("inf")
)
IN_PAGE = Limits(target=300, calls=1_500_000, branches=60_000, branches_in_all=600_000, work=5e8)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


class TooLarge(Unsolvable):
    """It is beyond the limits."""


class NeverEnds(Unsolvable):
    """A turn or a game can go on for ever."""


class UnknownRules(Unsolvable):
    """The game has been changed in a way that the solver can't follow."""


def require_known(read: Set[str], known: Set[str], owner: str) -> None:
    """A fork may add fields. What they hold in play is more than the solver can know."""
    if not read <= known:
        raise UnknownRules(f"it uses {owner}.{min(read - known)}, which the solver does not know")
