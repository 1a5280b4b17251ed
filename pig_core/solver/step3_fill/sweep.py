"""Fill the tables, from the end of the game backward.

A turn mostly leads to higher scores, whose chances are then already known. But a bust hands the
same scores to the other player, who may bust in turn, so those two turns are solved together.
If no turn leads to lower scores, one sweep is exact. Otherwise, setbacks.py goes on from there.
"""

from typing import NamedTuple

from pig_core.solver.step3_fill.best import BestPlay, Worth
from pig_core.solver.step3_fill.puzzle import Puzzle
from pig_core.work import Work

EXACT = 1e-7  # for a pair's last step; what remains after that step is far smaller


class Slopes(NamedTuple):
    """How a pair's gap, and the other player's chance, move with mine. See `balance`."""

    gap: float = -1e-9
    theirs: float = 0.0


def balance(
    my_turn: Worth, their_turn: Worth, mine: float, slopes: Slopes, tolerance: float
) -> tuple[float, float, Slopes]:
    """Each player's chance after a bust, from a guess at mine.

    Mine gives theirs, and theirs gives mine again, with some gap. Secant steps close the gap.
    """
    least, most = 0.0, 1.0
    step = last_gap = last_theirs = 0.0
    while True:
        theirs = 1 - my_turn(mine)
        gap = 1 - their_turn(theirs) - mine
        if step:
            slopes = Slopes(min((gap - last_gap) / step, -1e-9), (theirs - last_theirs) / step)
        if gap > 0:
            least = mine
        else:
            most = mine
        step = -gap / slopes.gap
        if not least <= mine + step <= most:
            step = (least + most) / 2 - mine
        mine += step
        if abs(step) < tolerance:
            return mine, theirs + slopes.theirs * step, slopes
        last_gap, last_theirs = gap, theirs


class Sweeper:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.layout, self.phases = puzzle, puzzle.layout, puzzle.layout.phases
        self.tables = [0.5] * (self.phases.count * self.layout.size)  # one after another
        self.is_over = bytearray(len(self.tables))
        self.best = BestPlay(self.layout, self.tables)
        self.first = self.phases.first_repeating
        self.second = self.phases.after(self.first)
        self._slopes: dict[int, Slopes] = {}  # by place, from the last sweep

    def mark_results(self) -> Work[None]:
        """Fill the cells at which the game is over, and put a rough guess in the others."""
        for count, (mine, theirs) in enumerate(self.layout.pairs()):
            guess = 0.5 + 0.5 * (mine - theirs) / (2 * self.layout.top - mine - theirs + 1)
            for phase in range(self.phases.count):
                place, result = (
                    self.layout.place(phase, mine, theirs),
                    self.phases.result(phase, mine, theirs),
                )
                self.tables[place] = guess if result is None else result
                self.is_over[place] = result is not None
            if count % 64 == 0:
                yield 0.0

    def sweep_repeating_phases(self, tolerance: float, will_repeat: bool) -> Work[None]:
        layout, tables, best, plan = self.layout, self.tables, self.best, self.puzzle.plan
        first, second, slopes = self.first, self.second, Slopes()
        best.tolerance = tolerance / 20
        for count, (mine, theirs) in enumerate(layout.pairs(once_each=first == second)):
            my_place, their_place = (
                layout.place(first, mine, theirs),
                layout.place(second, theirs, mine),
            )
            if self.is_over[my_place] or self.is_over[their_place]:
                self._solve_alone(first, mine, theirs, their_place)
                self._solve_alone(second, theirs, mine, my_place)
            else:
                if my_place in self._slopes:
                    guess, slopes = tables[my_place], self._slopes[my_place]
                else:
                    guess = layout.guess(tables, first, mine, theirs)
                my_turn = best.worth(plan(first, mine, theirs), first, mine, theirs)
                their_turn = best.worth(plan(second, theirs, mine), second, theirs, mine)
                my_chance, their_chance, slopes = balance(
                    my_turn, their_turn, guess, slopes, tolerance
                )
                tables[their_place], tables[my_place] = their_chance, my_chance
                if will_repeat:
                    self._slopes[my_place] = slopes
            if best.to_compile:
                yield from best.compile()
            yield self.progress_after(count)
        best.tolerance = EXACT / 20

    def progress_after(self, pairs: int) -> float:
        """In the repeating phases. The later pairs have the longer turns."""
        cells = 2 * pairs if self.first == self.second else pairs
        return float(min(1.0, cells / self.layout.size) ** 1.5)

    def sweep_phase(self, phase: int) -> Work[None]:
        """One that comes only once. Its turns fill the table of the phase before."""
        for count, (mine, theirs) in enumerate(self.layout.pairs()):
            self._solve_alone(phase, mine, theirs, self.layout.place(phase - 1, theirs, mine))
            if self.best.to_compile:
                yield from self.best.compile()
            yield (count / self.layout.size) ** 1.5

    def least_gain_from_moving(self) -> Work[tuple[float, int, int]]:
        """How much better it is to be the one to move where that matters least, and the scores."""
        layout, least = self.layout, (1.0, 0, 0)
        for count, (mine, theirs) in enumerate(layout.pairs(once_each=self.first == self.second)):
            one, other = (
                layout.place(self.first, mine, theirs),
                layout.place(self.second, theirs, mine),
            )
            gain = 1 - self.tables[other] - self.tables[one]
            if (
                gain < least[0]
                and not (self.is_over[one] or self.is_over[other])
                and layout.is_reliable(self.first, mine, theirs)
            ):
                least = gain, mine, theirs
            if count % 256 == 0:
                yield 1.0
        return least

    def _solve_alone(self, phase: int, mine: int, theirs: int, their_place: int) -> None:
        """A turn whose bust is already known. It may then be best to pass."""
        if not self.is_over[their_place]:
            chance = passing = self.tables[self.layout.place(phase, mine, theirs)]
            if passing < 1:
                plan = self.puzzle.plan(phase, mine, theirs)
                chance = max(passing, self.best.worth(plan, phase, mine, theirs)(passing))
            self.tables[their_place] = 1 - chance
