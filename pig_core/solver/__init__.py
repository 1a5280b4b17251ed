"""Perfect play for two, by value iteration on arrays. docs/how-it-works.md has the method.

Read it in this order: turn.py, grid.py, solver.py, and then drawing.py and many.py.
"""

from pig_core.odds.limits import Unsolvable
from pig_core.solver.solver import solve

__all__ = ["Unsolvable", "solve"]
