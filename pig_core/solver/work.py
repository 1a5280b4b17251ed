"""How much work the solver takes on, and its refusal of the rest."""

from typing import NamedTuple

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


def require_known(read: set[str], known: set[str], owner: str) -> None:
    """A fork may add fields. What they hold in play is more than the solver can know."""
    if not read <= known:
        raise Unsolvable(f"it uses {owner}.{min(read - known)}, which the solver does not know")
