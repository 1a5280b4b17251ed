"""Refuse an engine that no longer does what the solver assumes."""

from pig_core.check.assumptions import assumptions_hold
from pig_core.odds.limits import UnknownRules
from pig_core.rules import Variant
from pig_core.solver.step3_fill.layout import Phases
from pig_core.work import Work


def require_usual_engine(variant: Variant, target: int) -> Work[None]:
    phases = Phases(variant.ending, target)
    if not (yield from assumptions_hold(variant, target, phases.result_in)):
        raise UnknownRules("game.py has been edited, and the solver knows only the usual moves")
