"""Perfect play for two, by value iteration on arrays. docs/how-it-works.md has the method.

Read textbook.py first: it finds the same chances in the plainest way. Then read turn.py, grid.py,
questions.py and solver.py, which do the sums, and side.py, drawing.py and asker.py, which ask the
rules.
"""

from pig_core.odds.limits import Unsolvable
from pig_core.solver.solver import solve

__all__ = ["Unsolvable", "solve"]
