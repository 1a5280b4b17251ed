"""Which tables a game needs, and where each pair of scores is in them.

A table's cell holds my chance to win when I have just ended my turn with those scores.

The plain ending and `last_turn` need one table. With `equal_turns` it matters who started, and with
`rounds` also which round it is. Each such case is a *phase*, with a table of its own.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from pig_core.endings import Ending, equal_turns, is_built_in, last_turn, rounds_of
from pig_core.game import Game
from pig_core.odds.limits import UnknownRules
from pig_core.solver.step1_ask.terms import Change


class Phases:
    """The solver's own copy of the endings, for two seats. check/assumptions.py tests it."""

    def __init__(self, ending: Ending | None, target: int) -> None:
        if ending and not is_built_in(ending):
            raise UnknownRules("it has an ending of its own, which the solver does not know")
        self.ending, self.target, self.rounds = ending, target, rounds_of(ending) or 0
        if self.rounds:
            self.count = 2 * self.rounds + 2  # the last two stand for every extra round
        else:
            self.count = 2 if ending is equal_turns else 1
        self.first_repeating = max(0, self.count - 2)

    def of(self, game: Game) -> int:
        if self.count == 1:
            return 0
        seat = 0 if game.player == game.first else 1
        return min(2 * (game.round - 1), self.first_repeating) + seat

    def after(self, phase: int) -> int:
        return phase + 1 if phase + 1 < self.count else self.first_repeating

    def round(self, phase: int) -> int:
        return phase // 2 + 1

    def result(self, phase: int, mine: int, theirs: int) -> float | None:
        """1 if I win by ending my turn with these scores, 0 if I lose, and None if play goes on."""
        if not self.ending:
            if mine >= self.target:
                return 1.0
            return 0.0 if theirs >= self.target else None
        if self.ending is last_turn:
            is_over = theirs >= self.target
        elif self.ending is equal_turns:
            is_over = phase == 1 and max(mine, theirs) >= self.target
        else:
            is_over = phase % 2 == 1 and self.round(phase) >= self.rounds
        if not is_over or mine == theirs:
            return None
        return 1.0 if mine > theirs else 0.0

    def result_in(self, game: Game, mine: int, theirs: int) -> float | None:
        return self.result(self.of(game), mine, theirs)


class Layout:
    """A square with a row for each of their scores. A score above `top` counts as `top`."""

    def __init__(self, phases: Phases, top: int) -> None:
        self.phases, self.top = phases, top
        self.width = top + 1
        self.size = self.width**2
        self.winning_score = cache(self._winning_score)

    def cell(self, mine: int, theirs: int) -> int:
        top = self.top
        return (theirs if theirs < top else top) * self.width + (mine if mine < top else top)

    def cells(self, changes: list[Change], mine: int, theirs: int) -> list[int]:
        """Where each of them leads from these scores."""
        return [self.cell(*change.apply(mine, theirs)) for change in changes]

    def place(self, phase: int, mine: int, theirs: int) -> int:
        """Among the cells of all the tables, one after another."""
        return phase * self.size + self.cell(mine, theirs)

    def scores_at(self, place: int) -> tuple[int, int, int]:
        """The phase, my score and theirs."""
        phase, cell = divmod(place, self.size)
        return phase, cell % self.width, cell // self.width

    def room(self, mine: int, theirs: int) -> int:
        """How many points there are from here to the end of the row."""
        return max(0, self.top - mine)

    def pairs(self, once_each: bool = False) -> Iterator[tuple[int, int]]:
        """From the end of the game backward, as a turn mostly leads to a higher sum.

        With `once_each`, a pair does not come again the other way round.
        """
        for both in range(2 * self.top, -1, -1):
            highest = both // 2 if once_each else min(both, self.top)
            for mine in range(max(0, both - self.top), highest + 1):
                yield mine, both - mine

    def guess(self, tables: list[float], phase: int, mine: int, theirs: int) -> float:
        """From the three neighbours that come before it."""
        if max(mine, theirs) + 1 >= self.top:
            return 0.5
        place = self.place(phase, mine, theirs)
        chance = tables[place + 1] + tables[place + self.width] - tables[place + self.width + 1]
        return min(1.0, max(0.0, chance))

    def is_reliable(self, phase: int, mine: int, theirs: int) -> bool:
        """Whether these scores are far enough from `top` that cutting there makes no difference."""
        if not self.phases.ending:
            return True
        rounds_left = max(0, self.phases.rounds - self.phases.round(phase))
        return self._spread(mine, theirs) <= self.top * 0.8 ** (1 + rounds_left)

    def _spread(self, mine: int, theirs: int) -> int:
        return max(mine, theirs)

    def _winning_score(self, phase: int, theirs: int) -> int:
        """The least with which ending the turn wins. If there is none, more than any row holds."""

        def wins(mine: int) -> bool:
            return self.phases.result(phase, mine, theirs) == 1

        return bisect_left(range(theirs + self.width), True, key=wins)


class LeadLayout(Layout):
    """One row, by my lead from `-top` to `top`, for a game of rounds in which only that matters."""

    def __init__(self, phases: Phases, top: int) -> None:
        super().__init__(phases, top)
        self.width = self.size = 2 * top + 1

    def cell(self, mine: int, theirs: int) -> int:
        return min(max(mine - theirs, -self.top), self.top) + self.top

    def room(self, mine: int, theirs: int) -> int:
        return self.width - 1 - self.cell(mine, theirs)

    def pairs(self, once_each: bool = False) -> Iterator[tuple[int, int]]:
        for lead in range(self.top, 0, -1):
            yield lead, 0
            yield 0, lead
        yield 0, 0

    def guess(self, tables: list[float], phase: int, mine: int, theirs: int) -> float:
        return 0.5

    def _spread(self, mine: int, theirs: int) -> int:
        return abs(mine - theirs)
