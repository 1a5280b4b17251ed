"""The way into the solver. It chooses a grid that is large enough, and asks its questions there.

Without an ending, one grid up to the winning score holds the whole game. With one, scores have no
limit, so the question is asked on larger and larger grids until the answer stops changing.

Most of this file is for endings, and you can skip it to follow Classic. For that game, all that
happens here is that `_grid` makes one `GridSolver`, whose `chances` are worked out and then packed
by `solution`. So go on to `chances` in grid_solver.py, which runs a `ValueIteration`.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from pig_core.endings import rounds_of
from pig_core.game import hold, init, roll
from pig_core.moves import may_hold, usual_roll
from pig_core.odds.limits import NATIVE, Limits, NeverEnds, TooLarge
from pig_core.odds.solution import Solution
from pig_core.odds.stored import Layout
from pig_core.odds.transitions import Transitions, retry_if_outdated
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.solver.graph_builder import LeadIsNotEnough
from pig_core.solver.grid import Grid
from pig_core.solver.grid_solver import GridSolver, TooFewRounds
from pig_core.solver.hold_map import HoldKind, HoldMap, LowestHold, lowest_holds
from pig_core.solver.player_graphs import PlayerGraphs
from pig_core.solver.value_iteration import Progress

T = TypeVar("T")

_GROWTH = 1.25  # of the top score, from one grid to the next
_AGREEMENT = 2e-6  # of the answers on two grids. The larger one's is then far closer than this.
_MOST_GRIDS = 12
_MOST_ROUNDS = 200  # the cut-off is never raised past this


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    return Solver(game.variant, game.target).solution()


class _Highest(NamedTuple):
    """The highest score, lead and round that some sample games reached."""

    score: int
    lead: int
    round: int


class Solver:
    """Answers questions about one rule set at one target: who wins, how long a game takes, how two
    strategies compare, and when each holds.

    Results are cached. Where a strategy is expected, None means perfect play. A question that has
    no exact answer within the limits raises Unsolvable.
    """

    def __init__(self, variant: Variant, target: int, limits: Limits = NATIVE) -> None:
        if target > limits.target:
            raise TooLarge(f"the winning score is above {limits.target}: lower it")
        self.progress: Progress = lambda done: None
        self._start, self._limits = init(variant, target), limits
        self._transitions = Transitions(variant, target, limits)
        # Larger and larger grids. Those under True have only the lead, and not both scores.
        self._grids: dict[bool, list[GridSolver]] = {True: [], False: []}
        self._times_raised = 0  # how often the cut-off of the rounds has proved too low

    def solution(self) -> Solution:
        """Return the chances of perfect play in every position."""
        smaller, largest = self._solved
        return Solution(self._start.variant, self._start.target, largest.stored_chances(smaller))

    def duel(self, first: Strategy | None, second: Strategy | None) -> tuple[float, float]:
        """Return the chance that `first` wins when it starts, and when it does not."""
        ask = partial(self._ask_on_growing_grids, lambda grid: grid.duel(first, second))
        before = self._times_raised, self._grids
        try:
            (starting, following), *_ = self._try_cheapest_grids_first(ask)
        finally:  # a pair that needs more rounds must not make the next pair's work larger
            self._times_raised, self._grids = before
        return starting, following

    def length(self) -> float:
        """Return the average number of turns in a game of perfect play."""
        _, largest = self._solved
        largest.progress = self.progress
        return largest.length()

    def hold_map(self, strategy: Strategy | None, round: int) -> HoldMap:
        """Return when a player who started the game holds in this round, at each pair of scores."""
        (smaller, largest), start = self._solved, self._start
        layout, stage, transitions = largest.grid.layout, 2 * (round - 1), self._transitions
        size = start.target if layout.by_lead else min(start.target, layout.top)
        if strategy:  # it needs nothing solved, so it is asked on a grid of its own, at real scores
            layout = Layout(max(2 * size, layout.top))
            transitions = Transitions(start.variant, start.target, self._limits)
            grid = Grid(start, layout, lambda: round, self._limits)
            by_cell = _holds_of(PlayerGraphs(grid, transitions, strategy), stage, size)
        else:
            by_cell = largest.perfect_holds(stage, smaller)
        pairs, over = product(range(size), range(size)), LowestHold(HoldKind.OVER)
        at = {pair: by_cell.get(layout.cell(*pair), over) for pair in pairs}
        return HoldMap(size, at, max(largest.grid.rounds, transitions.recorder.rounds) > 1)

    @cached_property
    def _solved(self) -> tuple[GridSolver | None, GridSolver]:
        """The last two grids of perfect play. The first is None if one grid holds the game."""
        return self._try_cheapest_grids_first(self._solve)

    def _solve(self, by_lead: bool) -> tuple[GridSolver | None, GridSolver]:
        """Solve perfect play, and return the last two grids.

        People reach scores that perfect play avoids. So once the first player's chance is known,
        up to three more grids are tried, until two agree at all the scores below the target.
        """
        _, smaller, largest = self._ask_on_growing_grids(lambda g: [g.first_player_wins()], by_lead)
        with suppress(TooLarge):
            for _ in range(3):
                if not (smaller and largest.differs_below_the_target(smaller)):
                    break
                larger = self._grid(self._grids[by_lead].index(largest) + 1, by_lead)
                larger.progress = partial(self._report, 0.9, 0.1)
                larger.first_player_wins()
                smaller, largest = largest, larger
        return smaller, largest

    def _try_cheapest_grids_first(self, work: Callable[[bool], T]) -> T:
        """Do some work on the cheapest grids that might do, and again on better ones if they don't.

        In a game of rounds the lead alone decides, unless a function reads or sets a score.
        """
        by_lead = rounds_of(self._start.variant.ending) is not None
        while True:
            try:
                return work(by_lead)
            except LeadIsNotEnough:
                by_lead = False
            except TooFewRounds:
                if self._cut_off(self._times_raised) >= _MOST_ROUNDS:
                    raise NeverEnds("a game can go on for ever, or nearly") from None
                self._times_raised += 1
                self._grids = {True: [], False: []}

    def _ask_on_growing_grids(
        self, question: Callable[[GridSolver], list[float]], by_lead: bool
    ) -> tuple[list[float], GridSolver | None, GridSolver]:
        """Ask on larger and larger grids until two agree. Return the answer and those two grids."""
        smaller, last = None, None
        for number in range(_MOST_GRIDS):
            largest = self._grid(number, by_lead)
            share = 1 if largest.grid.is_whole else 0.4 * 0.6**number
            largest.progress = partial(self._report, 1 - 0.6**number, share)
            answer = question(largest)
            if largest.grid.is_whole:
                return answer, None, largest
            if last and np.allclose(answer, last, rtol=0, atol=_AGREEMENT):
                return answer, smaller, largest
            smaller, last = largest, answer
        raise NeverEnds("its scores keep rising, as a game can go on for ever, or nearly")

    def _report(self, done_before: float, share: float, done: float) -> None:
        """Report the progress on one grid, which is this share of all the work."""
        self.progress(done_before + share * done)

    def _grid(self, number: int, by_lead: bool) -> GridSolver:
        """Return the grid with this number, counting from the smallest. Make it if it is new."""
        grids = self._grids[by_lead]
        if number == len(grids):
            if grids:
                last = grids[-1].grid.layout.top
                top = max(last + 8, int(last * _GROWTH))
            elif self._start.variant.ending:
                top = 2 * self._highest.lead if by_lead else self._highest.score
            else:
                top = self._start.target + 1
            cut_off = partial(self._cut_off, self._times_raised)
            grid = Grid(self._start, Layout(top, by_lead), cut_off, self._limits)
            if not grid.is_whole:
                grid.limits = _leaving_room_to_grow(self._limits, is_first=not grids)
            grids.append(GridSolver(grid, self._transitions))
        return grids[number]

    def _cut_off(self, times_raised: int) -> int:
        """Return how many rounds to tell apart at most, once that has been raised this often."""
        rounds = min(self._highest.round * 3 // 2 + 1, _MOST_ROUNDS)
        rounds = max(rounds, (rounds_of(self._start.variant.ending) or 0) + 1)
        for _ in range(times_raised):
            rounds = min(rounds * 3 // 2, _MOST_ROUNDS)
        return rounds

    @cached_property
    def _highest(self) -> _Highest:
        """Play some careless games, to guess how large a grid must be. A bad guess costs time."""
        rng, game, score, lead, round = random.Random(0), self._start, 24, 8, 2
        for _ in range(2000):
            if may_hold(game) and rng.random() >= 0.8:
                game = hold(game)
            else:
                game = roll(game, *game.variant.die.throw(usual_roll(game).dice, rng))
            score, round = max(score, *game.scores), max(round, game.round)
            lead = max(lead, abs(game.scores[0] - game.scores[1]))
            game = self._start if game.winner is not None else game
        return _Highest(score, lead, round)


def _leaving_room_to_grow(limits: Limits, is_first: bool) -> Limits:
    """Return the limits for a grid that a larger one may follow, so that a refusal comes early."""
    limits = limits._replace(calls=limits.calls / 3)  # the calls of all the grids add up
    if not is_first:
        return limits
    # A second grid is sure to follow. Memory grows with the square of the top, and work its cube.
    return limits._replace(numbers=int(limits.numbers / _GROWTH**2), work=limits.work / _GROWTH**3)


def _holds_of(player: PlayerGraphs, stage: int, size: int) -> dict[int, LowestHold]:
    """Return when a strategy holds at this stage, for each cell whose scores are below `size`."""
    grid, found = player.grid, dict[int, LowestHold]()
    for band in grid.bands:
        cells = band[np.maximum(grid.mine, grid.theirs)[band] < size]
        if len(cells):
            graph = retry_if_outdated(lambda: player.builder(stage, cells).build())  # noqa: B023
            holds = lowest_holds(graph, grid, stage, is_perfect=False)
            found.update(zip(cells.tolist(), holds, strict=True))
    return found
