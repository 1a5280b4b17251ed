"""Word the coach's advice for one position."""

from math import inf

from pig_core.game import Game
from pig_core.odds.reasons import Because, reason_for
from pig_core.odds.solution import Solution
from pig_core.odds.stakes import stakes_of
from pig_core.rules import HOLD, Move
from pig_web.coach.coach import Advice
from pig_web.game.words import moves
from pig_web.language import joined, percent, tr
from pig_web.solving import reasons


def advice_for(game: Game, roll: Move, solution: Solution | None) -> Advice:
    """Give the chances to win where they are known exactly, and otherwise speak only of points.

    `roll` is what the Roll button would do, with the number of dice that the player has chosen.
    """
    try:
        if solution and solution.is_exact_at(game):
            return _with_chances(game, roll, solution)
        why = reasons.without_chances(game, roll) or tr("No advice here")
    except Exception:  # a rule that fails is for the real move to report
        return Advice(why=tr("No advice here"))
    if not solution or len(game.scores) != 2:
        return Advice(why=why)
    if solution.is_endless_at(game):
        why = joined(tr("From here the game may never end, and then nobody can win."), why)
    else:
        why = joined(tr("These scores are higher than any that were solved."), why)
    return Advice(why=why)


def _with_chances(game: Game, roll: Move, solution: Solution) -> Advice:
    chances, reason = solution.chances_by_move(game), reason_for(game, solution)
    # Besides Roll and Hold it shows one more move: the best, or else the best of the buttons.
    buttons = [move for move in chances if move.button]
    other = max(buttons, key=chances.__getitem__, default=None)
    if reason.move not in (roll, HOLD):
        other = reason.move
    shown = [move for move in (roll, HOLD, other) if move and move in chances]
    places = _places_needed(chances[reason.move], [chances[m] for m in shown if m != reason.move])
    if not places and shown == [roll, HOLD]:
        either = tr("Either: {chance} to win", chance=percent(chances[roll], 1))
        return Advice(either, why=reasons.what_a_roll_does(game, reason.stakes))
    figures = {move: percent(chances[move], places or 1) for move in shown}
    lines = {roll: _if_rolling(moves.name(game, roll), figures[roll])}
    if HOLD in shown:
        lines[HOLD] = tr("Hold: {chance}", chance=figures[HOLD])
    if other:
        lines[other] = f"{moves.name(game, other)}: {figures[other]}"
    lines[reason.move] = f"✓ {lines[reason.move]}"
    why = reasons.why(game, reason)
    if HOLD not in chances and reason.stakes:  # the question is how many dice, so describe these
        why = reasons.what_a_roll_does(game, stakes_of(game, roll))
    if reason.because in (Because.POINTS, Because.UNKNOWN):
        why = joined(why, _plan(solution.threshold(game)))
    better = {roll: "roll", HOLD: "hold"}.get(reason.move, "more")
    more = lines[other] if other else ""
    return Advice(lines[roll], lines.get(HOLD, ""), more, better, why, reason.move.dice)


def _places_needed(best: float, others: list[float]) -> int:
    """Return the fewest decimals that tell the best chance from the others, or 0 if three don't."""
    for places in 1, 2, 3:
        if all(percent(best, places) != percent(other, places) for other in others):
            return places
    return 0


def _if_rolling(dice: str, chance: str) -> str:
    if dice:
        return tr("{dice}: {chance} to win", dice=dice, chance=chance)
    return tr("Roll: {chance} to win", chance=chance)


def _plan(threshold: float | None) -> str:
    if threshold is None:
        return ""
    if threshold == inf:
        return tr("Perfect play rolls until it can win.")
    return tr("Perfect play holds at {threshold}.", threshold=threshold)
