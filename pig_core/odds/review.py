"""Look back over a game: how the chance to win moved, and how much of that was luck."""

from __future__ import annotations

from collections import Counter
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from pig_core.match import Hold, Step, Throw
from pig_core.odds.reasons import Reason, reason_for
from pig_core.odds.stakes import stakes_of, swing

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.step4_answer.odds import Chances, Odds


class CostlyChoice(NamedTuple):
    cost: float  # how much of the chance to win it gave up
    moment: int  # which step it was
    step: Step
    chances: Chances
    reason: Reason  # for the better move


class Review:
    """With more than two seats, the chances serve only to compare moves, and luck is in points."""

    def __init__(self, seats: int) -> None:
        self.exact = seats == 2
        self.steps: list[Step] = []
        self.curve: list[float] = []  # with two seats, the first one's chance before each step
        self.costly_choices: list[CostlyChoice] = []
        self.luck = [0.0] * seats
        self.knows_luck = True
        self.never_holds = False  # perfect play, short of a win, in the first turn
        self.faces: list[Counter[int]] = [Counter() for _ in range(seats)]

    def cost(self, player: int) -> float:
        return sum(each.cost for each in self.costly_choices if each.step.before.player == player)

    def add(self, step: Step, odds: Odds | None) -> None:
        """Take the next step. The odds are for the target that was in force before it.

        Someone who plays alone has none.
        """
        if isinstance(step.move, Throw):
            self.faces[step.before.player].update(step.move.faces)
            self._add_luck(step, odds)
        if odds:
            self._judge(step, odds)
        self.steps.append(step)

    def _judge(self, step: Step, odds: Odds) -> None:
        before, chances = step.before, odds.against_the_leader(step.before)
        chosen = chances.hold if isinstance(step.move, Hold) else None
        if isinstance(step.move, Throw):
            chosen = chances.roll
        if chosen is not None and chosen < chances.best:
            reason = reason_for(before, odds)
            if reason.rolls == isinstance(step.move, Hold):
                cost, moment = chances.best - chosen, len(self.steps)
                self.costly_choices.append(CostlyChoice(cost, moment, step, chances, reason))
        if not self.steps and odds.is_exact_at(before) and not any(before.scores):
            self.never_holds = odds.threshold(before) == inf
        self.exact &= odds.is_exact_at(before)
        self.curve.append(1 - chances.best if before.player else chances.best)
        if step.after.winner is not None:
            self.curve.append(float(step.after.winner == 0))

    def _add_luck(self, step: Step, odds: Odds | None) -> None:
        """That is the gap between what a roll was worth beforehand and what came up."""
        before, after, player = step.before, step.after, step.before.player
        if odds and len(before.scores) == 2:
            if step.ends_turn:
                now = odds.after(before, after.scores[player], after.scores[before.opponent])
            else:
                now = odds.chances(after).best
            self.luck[player] += now - odds.chances(before).roll
        elif stakes := stakes_of(before):
            self.luck[player] += swing(before, after) - stakes.balance
        else:
            self.knows_luck = False
