"""Look back over a game: how the chance to win moved, and how much of that was luck."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from pig_core.match import Hold, Step, Throw

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.step4_answer.odds import Chances, Odds, Stakes


class CostlyChoice(NamedTuple):
    cost: float  # how much of the chance to win it gave up
    moment: int  # which step it was
    step: Step
    chances: Chances
    stakes: Stakes
    hold_point: int | None


class Review:
    """With more than two seats, every figure is only as good as the approximation behind it."""

    def __init__(self, seats: int) -> None:
        self.exact = seats == 2
        self.steps: list[Step] = []
        self.curve: list[float] = []  # with two seats, the first one's chance before each step
        self.costly_choices: list[CostlyChoice] = []
        self.luck = [0.0] * seats
        self.faces: list[Counter[int]] = [Counter() for _ in range(seats)]

    def cost(self, player: int) -> float:
        return sum(each.cost for each in self.costly_choices if each.step.before.player == player)

    def add(self, step: Step, odds: Odds) -> None:
        """Take the next step. The odds are for the target that was in force before it."""
        before, after, player = step.before, step.after, step.before.player
        chances = odds.chances(before)
        chosen = chances.hold if isinstance(step.move, Hold) else None
        if isinstance(step.move, Throw):
            chosen = chances.roll
            self.faces[player].update(step.move.faces)
            if step.ends_turn:
                now = odds.after(before, after.scores[player], after.scores[before.opponent])
            else:
                now = odds.chances(after).best
            self.luck[player] += now - chosen
        if chosen is not None and chosen < chances.best:
            cost, moment = chances.best - chosen, len(self.steps)
            stakes, hold_point = odds.stakes(before), odds.hold_point(before)
            choice = CostlyChoice(cost, moment, step, chances, stakes, hold_point)
            self.costly_choices.append(choice)
        self.exact &= odds.is_exact_at(before)
        self.steps.append(step)
        self.curve.append(1 - chances.best if player else chances.best)
        if step.after.winner is not None:
            self.curve.append(float(step.after.winner == 0))
