"""Short ways to ask the solver."""

from pig_core.odds.limits import IN_PAGE
from pig_core.solver.solver import Solver


def duel(first, second, variant, target):
    """None is perfect play."""
    return Solver(variant, target).duel(first, second)


def in_the_page(variant, target):
    return Solver(variant, target, IN_PAGE).solution()
