"""Perfect play for two, derived from the rule function. docs/computer.md has the method."""

from pig_core.solver.perfect import solve
from pig_core.solver.work import Unsolvable

__all__ = ["Unsolvable", "solve"]
