"""Value iteration over a grid: work out each cell's value from the others until nothing changes.

`values[stage][cell]` is what it is worth to me to have ended that stage's turn with that pair of
scores. It is usually my chance to win. The other player then starts the next stage from the same
scores, swapped. So one step evaluates their turn, and stores the answer as my value.
"""

from collections.abc import Callable
from functools import partial
from math import log

import numpy as np

from pig_core.solver.fixed_point import TOLERANCE, find_fixed_point
from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph

Progress = Callable[[float], object]  # is told what share of the work is done
GraphAt = Callable[[int, int], TurnGraph]  # gives the turn's graph for a stage and a band


class ValueIteration:
    """Finds the values of one grid.

    `final_values` has, for each stage, the value of the cells where the game is over. The other
    cells start at `first_guess`. `for_the_other` turns what a turn is worth to its player into what
    it is worth to the other player: for a chance to win, that is 1 minus it.
    """

    def __init__(
        self,
        grid: Grid,
        graph_at: GraphAt,
        final_values: list[Array],
        first_guess: float,
        for_the_other: Callable[[Array], Array],
    ) -> None:
        self.grid, self.graph_at, self.for_the_other = grid, graph_at, for_the_other
        self.stages = len(final_values)
        self.repeating = range(max(0, self.stages - 2), self.stages)  # these stand for all later
        self.plays_on = [grid.results(stage) == PLAYS_ON for stage in range(self.stages)]
        self.values = np.zeros((self.stages, grid.layout.size + 1))  # the extra cell is "nowhere"
        self.values[:, :-1] = np.where(self.plays_on, first_guess, final_values)
        self.loop_guesses: dict[int, list[Array]] = {}  # by band, kept from one sweep to the next
        self.scores_can_fall = False  # if so, one sweep over the bands is not enough

    def run(self, progress: Progress = lambda done: None) -> Array:
        """Return the values.

        The repeating stages depend on each other, so they are swept until they stop changing. Each
        earlier stage depends only on the next one, so it takes a single step.
        """
        first, bands = self.repeating[0], range(len(self.grid.bands))
        share = 1 / (1 + first / 20)  # of the time, that the repeating stages are likely to take

        def report(band: int, done: float) -> None:
            if not self.scores_can_fall:
                progress(share * ((band + done) / len(bands)) ** 1.5)

        def sweep(guess: Array) -> Array:
            self.values[first:] = guess.reshape(len(self.repeating), -1)
            for band in bands:
                self._solve_band(band, partial(report, band))
            return self.values[first:].flatten()

        def is_done(change: float) -> bool:
            progress(share * _share_done(change))
            return not self.scores_can_fall or change < 10 * TOLERANCE

        if bands:
            self.graph_at(first, bands[-1])  # the largest graph, so that any refusal comes soon
        find_fixed_point(sweep, self.values[first:].flatten(), is_done)
        for stage in range(first, 0, -1):
            for band in bands:
                self._store(stage - 1, band, self.graph_at(stage, band).value(self.values[stage]))
            progress(share + (1 - share) * (1 - stage / first))
        return self.values

    def _solve_band(self, band: int, progress: Progress) -> None:
        """Find one band's values in the repeating stages.

        A bust hands the same scores to the other player, so the cells of a band depend on each
        other. They are found together with the values of any loops in the turn's graph.

        Classic has one stage, one band and no loops. For it, `step` comes down to two things: go
        backwards through the turn's graph, and store 1 minus the result at the swapped scores.
        """
        grid, first, last = self.grid, self.repeating[0], self.repeating[-1]
        graphs = [self.graph_at(stage, band) for stage in self.repeating]
        passes = [grid.most_for_a_pass(stage, self.stages, band) for stage in self.repeating]
        is_provisional = any(self._leads_to_a_later_band(graph, band) for graph in graphs)
        self.scores_can_fall |= is_provisional
        cells = grid.swapped[grid.bands[band]]
        cells = cells[self.plays_on[last][cells]]
        loops = self.loop_guesses.pop(band, [graph.first_guess for graph in graphs])
        loop_ends = np.cumsum([len(each) for each in loops])
        changes: list[float] = []

        def step(guess: Array) -> Array:
            """Improve a guess, which is one array: each graph's loops, and then the cells."""
            parts = np.split(guess, loop_ends)
            loops[:] = parts[:-1]
            self.values[last, cells] = parts[-1]
            for at in reversed(range(len(graphs))):
                value, loops[at] = graphs[at].step(self.values[first + at], loops[at], passes[at])
                self._store(self.repeating[at - 1], band, value)
            return np.concatenate([*loops, self.values[last, cells]])

        def is_done(change: float) -> bool:
            changes.append(change)
            progress(_share_done(change))
            # A provisional band will be done again in the next sweep, so a rough answer will do.
            return change < max(TOLERANCE, 0.05 * changes[0] if is_provisional else 0)

        find_fixed_point(step, np.concatenate([*loops, self.values[last, cells]]), is_done)
        if self.scores_can_fall:
            self.loop_guesses[band] = loops

    def _leads_to_a_later_band(self, graph: TurnGraph, band: int) -> bool:
        """Return whether this turn can end at lower scores, whose values are not yet known."""
        is_later = np.zeros(self.grid.layout.size + 1, bool)
        for cells in self.grid.bands[band + 1 :]:
            is_later[self.grid.swapped[cells]] = True
        held = {id(node.held): node.held for node in graph.nodes if node.held is not None}
        return any(is_later.take(cells).any() for cells in [*graph.ends, *held.values()])

    def _store(self, stage: int, band: int, next_turn: Array) -> None:
        """Set a band's values at this stage, given what the next turn is worth to its player."""
        cells = self.grid.swapped[self.grid.bands[band]]
        plays_on = self.plays_on[stage][cells]
        self.values[stage, cells[plays_on]] = self.for_the_other(next_turn[plays_on])


def _share_done(change: float) -> float:
    """Estimate the progress from the last change, which falls from about 1 to the tolerance."""
    return min(1.0, max(0.0, log(change + 1e-99) / log(TOLERANCE)))
