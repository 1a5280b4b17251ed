"""Solve a game, or play a duel, on a grid that is large enough."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from pig_core.endings import rounds_of
from pig_core.game import Game, hold, init, roll
from pig_core.odds.limits import NATIVE, Limits, NeverEnds, TooLarge
from pig_core.odds.solution import Solution
from pig_core.odds.stored import Layout
from pig_core.odds.transitions import Transitions, up_to_date
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.solver.graph_builder import LeadIsNotEnough
from pig_core.solver.grid import PLAYS_ON, Grid, Progress
from pig_core.solver.grid_solver import GridSolver, Outlasted
from pig_core.solver.hold_map import HoldKind, HoldMap, LowestHold, lowest_holds
from pig_core.solver.player_graphs import PlayerGraphs

T = TypeVar("T")

_GROWTH = 1.25  # of the top, from one grid to the next
_AGREEMENT = 2e-6  # of the answers on two grids. The larger one's is then far closer than this.
_MOST_GRIDS = 12
_MOST_ROUNDS = 200  # to which the cut-off is raised


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    return Solver(game.variant, game.target).solution()


class _Extremes(NamedTuple):
    """The most seen in some games of careless play. It saves tries, and decides nothing."""

    score: int
    lead: int
    round: int


class Solver:
    """Answers questions about one rule set at one target: who wins, how long a game takes, how two
    strategies compare, and when each holds.

    It keeps what it works out. Where a strategy is expected, None means perfect play.
    """

    def __init__(self, variant: Variant, target: int, limits: Limits = NATIVE) -> None:
        if target > limits.target:
            raise TooLarge(f"the winning score is above {limits.target}: lower it")
        self.progress: Progress = lambda done: None
        self._start, self._limits = init(variant, target), limits
        self._turns = Transitions(variant, target, limits)
        # Larger and larger grids. Those under True have only the lead, and not both scores.
        self._grids: dict[bool, list[GridSolver]] = {True: [], False: []}
        self._extremes = _extremes_of(self._start)
        guess = min(self._extremes.round * 3 // 2 + 1, _MOST_ROUNDS)
        self._most_rounds = max(guess, (rounds_of(variant.ending) or 0) + 1)

    def solution(self) -> Solution:
        smaller, largest = self._solved
        return Solution(self._start.variant, self._start.target, largest.table(smaller))

    def duel(self, first: Strategy | None, second: Strategy | None) -> tuple[float, float]:
        """Return the chance that `first` wins when it starts, and when it does not."""
        search = partial(self._search, lambda grid: grid.duel(first, second))
        (starting, following), *_ = self._until_it_fits(search)
        return starting, following

    def length(self) -> float:
        """Return the average number of turns in a game of perfect play."""
        _, largest = self._solved
        largest.progress = self.progress
        return largest.length()

    def hold_map(self, player: Strategy | None, round: int) -> HoldMap:
        """Return when a player holds in this round, if they started the game."""
        smaller, largest = self._solved
        layout, stage = largest.grid.layout, 2 * (round - 1)
        size = self._start.target if layout.by_lead else min(self._start.target, layout.top)
        if player:
            layout = Layout(max(2 * size, layout.top))
            turns = Transitions(self._start.variant, self._start.target, self._limits)
            by_cell = self._holds_of(player, turns, layout, stage, size)
        else:
            turns, by_cell = self._turns, largest.perfect_holds(stage, smaller)
        at = {
            (mine, theirs): by_cell.get(layout.cell(mine, theirs), LowestHold(HoldKind.OVER))
            for mine in range(size)
            for theirs in range(size)
        }
        return HoldMap(size, at, max(largest.grid.rounds, turns.rounds) > 1)

    def _holds_of(
        self, player: Strategy, turns: Transitions, layout: Layout, stage: int, size: int
    ) -> dict[int, LowestHold]:
        """A strategy needs nothing solved, so it is asked on a grid of its own, at real scores."""
        grid = Grid(self._start, layout, stage // 2 + 1, self._limits)
        side, results = PlayerGraphs(grid, turns, player), np.append(grid.results(stage), PLAYS_ON)
        found: dict[int, LowestHold] = {}
        for band in grid.bands:
            cells = band[np.maximum(grid.mine, grid.theirs)[band] < size]
            if len(cells):
                turn = up_to_date(lambda: side.drawing(stage, cells).draw())  # noqa: B023
                holds = lowest_holds(turn, results, layout, is_perfect=False)
                found.update(zip(cells.tolist(), holds, strict=True))
        return found

    @cached_property
    def _solved(self) -> tuple[GridSolver | None, GridSolver]:
        """The last two grids of perfect play. There is only one where scores have a limit."""
        return self._until_it_fits(self._solve)

    def _solve(self, by_lead: bool) -> tuple[GridSolver | None, GridSolver]:
        """People reach scores that perfect play avoids, so those below the target find_fixed_point too."""
        _, smaller, largest = self._search(lambda grid: [grid.first_player_wins()], by_lead)
        with suppress(TooLarge):
            for _ in range(3):
                if not (smaller and largest.differs_below_the_target(smaller)):
                    break
                larger = self._grid(self._grids[by_lead].index(largest) + 1, by_lead)
                larger.progress = lambda part: self.progress(0.9 + part / 10)
                larger.first_player_wins()
                smaller, largest = largest, larger
        return smaller, largest

    def _until_it_fits(self, work: Callable[[bool], T]) -> T:
        """Do some work on the cheapest grids that might do, and again on better ones if they don't.

        In a game of rounds the lead alone decides, unless a function reads or sets a score.
        """
        by_lead = rounds_of(self._start.variant.ending) is not None
        while True:
            try:
                return work(by_lead)
            except LeadIsNotEnough:
                by_lead = False
            except Outlasted:
                if self._most_rounds >= _MOST_ROUNDS:
                    raise NeverEnds("a game can go on for ever, or nearly") from None
                self._most_rounds = min(self._most_rounds * 3 // 2, _MOST_ROUNDS)
                self._grids = {True: [], False: []}

    def _search(
        self, question: Callable[[GridSolver], list[float]], by_lead: bool
    ) -> tuple[list[float], GridSolver | None, GridSolver]:
        """Ask a question on larger and larger grids, until that changes nothing.

        With an ending that is needed, as scores have no limit. It returns the last two grids too.
        """
        smaller, last = None, None
        for number in range(_MOST_GRIDS):
            largest = self._grid(number, by_lead)
            done, share = 1 - 0.6**number, 1 if largest.grid.is_whole else 0.4 * 0.6**number
            largest.progress = lambda part: self.progress(done + share * part)  # noqa: B023
            answer = question(largest)
            if largest.grid.is_whole:
                return answer, None, largest
            if last and np.allclose(answer, last, rtol=0, atol=_AGREEMENT):
                return answer, smaller, largest
            smaller, last = largest, answer
        raise NeverEnds("its scores keep rising, as a game can go on for ever, or nearly")

    def _grid(self, number: int, by_lead: bool) -> GridSolver:
        grids = self._grids[by_lead]
        if number == len(grids):
            limits = self._limits
            if grids:
                last = grids[-1].grid.layout.top
                top = max(last + 8, int(last * _GROWTH))
            else:
                top = self._first_top(by_lead)
                if self._start.variant.ending:  # a larger one must follow, and must fit too
                    numbers, work = int(limits.numbers / _GROWTH**2), limits.work / _GROWTH**3
                    limits = limits._replace(numbers=numbers, work=work)
            grid = Grid(self._start, Layout(top, by_lead), self._most_rounds, limits)
            grids.append(GridSolver(grid, self._turns))
        return grids[number]

    def _first_top(self, by_lead: bool) -> int:
        if not self._start.variant.ending:
            return self._start.target + 1
        return 2 * self._extremes.lead if by_lead else self._extremes.score


def _extremes_of(start: Game) -> _Extremes:
    dice, score, lead, round = random.Random(0), 24, 8, 2
    game = start
    for _ in range(2000):
        rolls = game.must_roll or dice.random() < 0.8
        game = roll(game, *start.variant.throw(dice)) if rolls else hold(game)
        score, round = max(score, *game.scores), max(round, game.round)
        lead = max(lead, abs(game.scores[0] - game.scores[1]))
        game = start if game.winner is not None else game
    return _Extremes(score, lead, round)
