"""Asking the solver whether it would take a game on."""

from pig_core.odds.limits import IN_PAGE, TooLarge
from pig_core.solver.perfect import prepare
from pig_core.solver.step2_draw.turns import Turns
from pig_core.work import finish


def puzzle_of(variant, target):
    return finish(prepare(Turns(variant, target, IN_PAGE)))


def fits_in_the_page(variant, target):
    try:
        puzzle_of(variant, target)
    except TooLarge:
        return False
    return True
