"""Look back over a game: how well each player chose, and how the chance to win moved."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from math import inf, prod
from typing import NamedTuple

from pig_core.match import Step, Throw
from pig_core.moves import sensible_moves
from pig_core.odds.reasons import Reason, reason_for
from pig_core.odds.solution import Solution
from pig_core.odds.stakes import stakes_of, swing
from pig_core.rules import HOLD


class Habit(Enum):
    """The kinds of costly choice."""

    HELD_EARLY = auto()
    ROLLED_ON = auto()
    PASSED = auto()
    FEW_DICE = auto()
    MANY_DICE = auto()
    WRONG_BUTTON = auto()  # one of a rule set's own was the best move, or was pressed and was not


class CostlyChoice(NamedTuple):
    """A move that lowered the player's chance to win."""

    cost: float  # how much of the chance to win it gave up
    moment: int  # which step it was
    step: Step
    best: float  # the chance to win after the best move
    reason: Reason  # for that move

    @property
    def habit(self) -> Habit:
        made, best = self.step.choice, self.reason.move
        if made.button != best.button:
            return Habit.WRONG_BUTTON
        if made == HOLD:
            return Habit.HELD_EARLY if self.step.before.previous else Habit.PASSED
        if best == HOLD:
            return Habit.ROLLED_ON
        return Habit.FEW_DICE if made.dice < best.dice else Habit.MANY_DICE


class Review:
    """Collects the chances, the costly choices and the luck of one game, a step at a time."""

    def __init__(self, seats: int, by_target: Mapping[int, Solution]) -> None:
        """`by_target` has the solutions. Without any, no choice is judged and luck is in points."""
        self._by_target = by_target
        self.steps: list[Step] = []
        self.curve: list[float] = []  # the first seat's chance before each step
        self.costly_choices: list[CostlyChoice] = []
        self.had_a_choice: set[int] = set()  # the seats
        self.luck = [0.0] * seats
        self.knows_luck = True
        self.never_holds = False  # whether perfect play rolls until it wins, in the first turn
        self.faces: list[Counter[int]] = [Counter() for _ in range(seats)]

    def cost(self, player: int) -> float:
        """Return how much of the chance to win this player's choices gave up in all."""
        return sum(each.cost for each in self.choices_of(player))

    def accuracy(self, player: int) -> float:
        """Return how well a player chose, from 0 to 1. Each choice takes off its cost's share."""
        return prod(1 - each.cost for each in self.choices_of(player))

    def choices_of(self, player: int) -> list[CostlyChoice]:
        return [each for each in self.costly_choices if each.step.before.player == player]

    def habits(self, player: int) -> dict[Habit, list[float]]:
        """Return the cost of each of a player's costly choices, by habit, the costliest first."""
        found: dict[Habit, list[float]] = {}
        for choice in self.choices_of(player):
            found.setdefault(choice.habit, []).append(choice.cost)
        return dict(sorted(found.items(), key=lambda pair: -sum(pair[1])))

    def cost_by_turn(self, player: int) -> list[float]:
        """Return what a player's choices gave up in each of their turns."""
        by_round = {step.before.round: 0.0 for step in self.steps if step.before.player == player}
        for choice in self.choices_of(player):
            by_round[choice.step.before.round] += choice.cost
        return list(by_round.values())

    def add(self, step: Step) -> None:
        """Take in the game's next roll or hold."""
        solution = self._by_target.get(step.before.target)
        if isinstance(step.move, Throw):
            self.faces[step.before.player].update(step.move.faces)
            self._add_luck(step, solution)
        if solution:
            self._judge(step, solution)
        self.steps.append(step)

    def _judge(self, step: Step, solution: Solution) -> None:
        """Note the chance to win before this step, and the cost if it was not the best move."""
        before, chances = step.before, solution.chances_by_move(step.before)
        best = max(chances.values())
        cost = best - chances.get(step.choice, best)
        if cost > 0 and step.choice != solution.best_move(before):
            reason = reason_for(before, solution)
            self.costly_choices.append(CostlyChoice(cost, len(self.steps), step, best, reason))
            self.had_a_choice.add(before.player)
        # Making a turn's first roll, when all else is to pass, hardly counts as choosing.
        if len([move for move in sensible_moves(before) if move != HOLD or before.previous]) > 1:
            self.had_a_choice.add(before.player)
        if not self.steps and not any(before.scores):
            self.never_holds = solution.threshold(before) == inf
        self.curve.append(1 - best if before.player else best)
        if step.after.winner is not None:
            self.curve.append(float(step.after.winner == 0))

    def _add_luck(self, step: Step, solution: Solution | None) -> None:
        """Add a roll's luck: the gap between what it was worth beforehand and what came up."""
        before, after, player = step.before, step.after, step.before.player
        if solution:
            if step.ends_turn:
                now = solution.after(before, after.scores[player], after.scores[before.opponent])
            else:
                now = solution.chances(after).best
            self.luck[player] += now - solution.chances_by_move(before)[step.choice]
        elif stakes := stakes_of(before, step.choice):
            self.luck[player] += swing(before, after) - stakes.balance
        else:
            self.knows_luck = False
