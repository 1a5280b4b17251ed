"""How much work the solver takes on, and its refusal of the rest."""

from typing import NamedTuple

from pig_core.check.assumptions import assumptions_hold
from pig_core.rules import Variant

# Programs import these three from here too.
from pig_core.work import T as T
from pig_core.work import Work as Work
from pig_core.work import finish as finish


class Limits(NamedTuple):
    target: int
    calls: int  # of the rule
    branches: int  # in the graph of one turn
    branches_in_all: int  # in the graphs of all turns
    work: float  # branches times the target squared, and more where passes must be repeated


NATIVE = Limits(
    target=2000, calls=20_000_000, branches=1_000_000, branches_in_all=3_000_000, work=float("inf")
)
IN_PAGE = Limits(target=300, calls=1_500_000, branches=20_000, branches_in_all=400_000, work=5e8)


class Unsolvable(Exception):
    """There is no exact answer to be had. The message says why."""


class TooLarge(Unsolvable):
    """It is beyond the limits."""


class NeverEnds(Unsolvable):
    """A turn or a game can go on for ever."""


class UnknownRules(Unsolvable):
    """A fork has changed the engine in a way that the solver can't follow."""


def require_usual_engine(variant: Variant, target: int) -> Work[None]:
    if not (yield from assumptions_hold(variant, target)):
        raise UnknownRules("game.py has been edited, and the solver knows only the usual moves")


def require_known(read: set[str], known: set[str], owner: str) -> None:
    """A fork may add fields. What they hold in play is more than the solver can know."""
    if not read <= known:
        raise UnknownRules(f"it uses {owner}.{min(read - known)}, which the solver does not know")
