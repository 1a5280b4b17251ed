"""Word the coach's advice for one position."""

from math import inf

from pig_core.game import Game
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.solution import Solution
from pig_web.coach.coach import Advice
from pig_web.language import joined, percent, tr
from pig_web.solving import reasons


def advice_for(game: Game, solution: Solution | None) -> Advice:
    """Give the chances to win where they are known exactly, and otherwise speak only of points."""
    try:
        if solution and solution.is_exact_at(game):
            return _with_chances(game, solution)
        why = reasons.without_chances(game) or tr("No advice here")
    except Exception:  # a rule that fails is for the real move to report
        return Advice(why=tr("No advice here"))
    if not solution or len(game.scores) != 2:
        return Advice(why=why)
    if solution.is_endless_at(game):
        why = joined(tr("From here the game may never end, and then nobody can win."), why)
    else:
        why = joined(tr("These scores are higher than any that were solved."), why)
    return Advice(why=why)


def _with_chances(game: Game, solution: Solution) -> Advice:
    chances, reason = solution.chances(game), reason_for(game, solution)
    better, why = "roll" if reason.rolls else "hold", reasons.why(game, reason)
    rolling = percent(chances.roll, 1)
    if chances.hold is None:
        return Advice(_if_rolling(rolling), "", better, why)
    figures = _told_apart(chances.roll, chances.hold)
    if not figures:
        stakes = reasons.what_a_roll_does(reason.stakes)
        return Advice(tr("Either: {chance} to win", chance=rolling), why=stakes)
    if reason.because in (Because.POINTS, Because.UNKNOWN):
        why = joined(why, _plan(solution.threshold(game)))
    rolling, holding = figures
    return Advice(_if_rolling(rolling), tr("Hold: {chance}", chance=holding), better, why)


def _told_apart(first: float, second: float) -> tuple[str, str] | None:
    """Word two chances with as few decimals as tell them apart, or return None if three don't."""
    for places in 1, 2, 3:
        one, other = percent(first, places), percent(second, places)
        if one != other:
            return one, other
    return None


def _if_rolling(chance: str) -> str:
    return tr("Roll: {chance} to win", chance=chance)


def _plan(threshold: float | None) -> str:
    if threshold is None:
        return ""
    if threshold == inf:
        return tr("Perfect play rolls until it can win.")
    return tr("Perfect play holds at {threshold}.", threshold=threshold)
