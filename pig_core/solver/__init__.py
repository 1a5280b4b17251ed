"""The solver works out perfect play for two players, by value iteration on numpy arrays.

Read textbook.py first: it finds the same chances in the plainest way. docs/tour.md then takes the
other files in order, each as one step from that program.
"""

from pig_core.odds.limits import Unsolvable
from pig_core.solver.solver import solve

__all__ = ["Unsolvable", "solve"]
