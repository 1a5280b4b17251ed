"""Perfect play for two, derived from the rule function. docs/computer.md has the method."""

from pig_core.solver.limits import Unsolvable
from pig_core.solver.perfect import solve

__all__ = ["Unsolvable", "solve"]
