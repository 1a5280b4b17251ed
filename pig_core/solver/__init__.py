"""Perfect play for two, derived from the rule function. docs/computer.md has the method."""

from typing import TYPE_CHECKING

from pig_core.odds.limits import Unsolvable

if TYPE_CHECKING:
    from pig_core.solver.perfect import solve

__all__ = ["Unsolvable", "solve"]


def __getattr__(name: str) -> object:
    """`solve` is imported only when asked for, so that the page can load one step at a time."""
    if name != "solve":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pig_core.solver.perfect import solve

    return solve
