"""Look back over a game: how the chance to win moved, and why."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pig_core.match import Hold, Step, Throw
from pig_core.solver.perfect import Chances


class Slip(NamedTuple):
    cost: float
    moment: int  # where it is in `Review.curve`
    step: Step
    chances: Chances


@dataclass
class Review:
    """Chances are Player 1's. Luck and costs are each player's own."""

    steps: list[Step] = field(default_factory=list)
    exact: bool = True
    curve: list[float] = field(default_factory=list)  # before each step, and at the end
    slips: list[Slip] = field(default_factory=list)
    luck: list[float] = field(default_factory=lambda: [0.0, 0.0])
    moved: float = 0.0  # by changes of the target
    faces: tuple[Counter[int], Counter[int]] = field(default_factory=lambda: (Counter(), Counter()))
    _expected: tuple[Step, float] | None = None  # the last step, and what it was worth when chosen

    def cost(self, player: int) -> float:
        return sum(slip.cost for slip in self.slips if slip.step.before.player == player)

    def add(self, step: Step, chances: Chances, exact: bool) -> None:
        """Take the next step, with the chances in the position before it."""
        player = step.before.player
        self.steps.append(step)
        self.exact &= exact
        self._arrive(_for_first(player, chances.best))
        chosen = chances.best
        if isinstance(step.move, Throw):
            chosen = chances.roll
            self.faces[player].update(step.move.faces)
        elif isinstance(step.move, Hold) and chances.hold is not None:
            chosen = chances.hold
        if chosen < chances.best:
            self.slips.append(Slip(chances.best - chosen, len(self.curve) - 1, step, chances))
        self._expected = step, _for_first(player, chosen)
        if step.after.winner is not None:
            self._arrive(_for_first(player, 1.0))

    def _arrive(self, chance: float) -> None:
        """Whatever the choice does not explain is down to the dice, or to a new target."""
        if self._expected:
            step, expected = self._expected
            if step.after.target != step.before.target:
                self.moved += chance - expected
            else:
                self.luck[step.before.player] += (chance - expected) * (1 - 2 * step.before.player)
        self.curve.append(chance)


def _for_first(player: int, chance: float) -> float:
    return 1 - chance if player else chance
