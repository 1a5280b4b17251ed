"""Every pair of scores up to a top, and value iteration over them.

A stage is one turn of the game: the first player's in round 1, then the other's, and so on until
they repeat. `after[stage][cell]` is what it is worth to me to have ended that turn with those
scores. The other player then starts the next stage from the same scores, swapped.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import log
from typing import Any

import numpy as np

from pig_core.game import Game, next_player
from pig_core.odds.limits import Limits, TooLarge
from pig_core.odds.stand_ins import Count
from pig_core.odds.table import Layout, repeated
from pig_core.odds.turns import Outdated, Turns
from pig_core.players import Strategy
from pig_core.solver.drawing import Drawing
from pig_core.solver.many import Array, Asker
from pig_core.solver.settling import EXACT, settle
from pig_core.solver.turn import Turn

Progress = Callable[[float], object]  # is told the share that is done
TurnAt = Callable[[int, int], Turn]  # given a stage and a band

PLAYS_ON = -1.0  # among the results
_BAND = 12_000  # pairs that are worked on together


class Grid:
    def __init__(
        self, start: Game, layout: Layout, rounds: int, limits: Limits, asker: Asker
    ) -> None:
        self.start, self.layout, self.limits, self.asker = start, layout, limits, asker
        self.require_room(stages=1)
        cells = np.arange(layout.size)
        if layout.by_lead:
            self.mine, self.theirs = (cells - layout.top).clip(0), (layout.top - cells).clip(0)
        else:
            self.mine, self.theirs = np.divmod(cells, layout.width)
        self.swapped = layout.cell(self.theirs, self.mine)
        self.round = Count(most=rounds)  # as far as the ending tells them apart
        self._results = self._ask_who_has_won()
        is_over = np.all([each != PLAYS_ON for each in self._results], axis=0)
        at_the_top = layout.is_at_the_top(cells)
        self.is_whole = bool((is_over[at_the_top] & is_over[self.swapped[at_the_top]]).all())
        if not (self.is_whole or layout.by_lead):  # there is no telling who is ahead
            for results in self._results:
                results[layout.size - 1] = 0.5
        self.bands = self._in_bands(np.flatnonzero(~is_over[self.swapped]))
        self.is_the_same_for_both = len(self._results) == 2 and self.results(0) is self.results(1)

    def require_room(self, stages: int) -> None:
        if stages * self.layout.size > self.limits.numbers // 8:
            raise TooLarge("its scores run too high: lower the winning score, or play fewer rounds")

    def results(self, stage: int) -> Array:
        """By cell: 1 if ending that turn there wins, 0 if it loses, or else PLAYS_ON."""
        return self._results[repeated(stage, len(self._results))]

    def _ask_who_has_won(self) -> list[Array]:
        """For each stage, until the ending no longer tells the rounds apart."""
        found: dict[bytes, Array] = {}  # so that equal ones are one
        results: list[Array] = []
        while len(results) < 2 * self.round.cap:
            self.require_room(2 * self.round.cap)
            stage, cap, result = len(results), self.round.cap, np.empty(self.layout.size)
            ask = partial(self._result, stage % 2, self.round.at(stage // 2 + 1))
            everywhere = np.arange(self.layout.size)
            for places, answer in self.asker.each_case(ask, self.mine, self.theirs, everywhere):
                result[places] = answer
            results.append(found.setdefault(result.tobytes(), result))
            if self.round.cap != cap:
                results = results[: 2 * cap - 2]
        return results

    def _result(self, seat: int, round: Any, mine: Any, theirs: Any) -> float:
        scores = (theirs, mine) if seat else (mine, theirs)
        winner = next_player(replace(self.start, scores=scores, player=seat, round=round)).winner
        return PLAYS_ON if winner is None else float(winner == seat)

    def _in_bands(self, cells: Array) -> list[Array]:
        """By the sum of the scores, the highest first, as a turn mostly leads to a higher one."""
        sums = (self.mine + self.theirs)[cells]
        above = np.cumsum(np.bincount(sums)[::-1])[::-1]
        band_of = (above[sums] - 1) * max(1, round(len(cells) / _BAND)) // len(cells)
        bands = (cells[band_of == band] for band in range(band_of.max(initial=-1) + 1))
        return [band for band in bands if len(band)]

    def fill(
        self,
        finals: list[Array],
        turn_at: TurnAt,
        hand_over: Callable[[Array], Array],
        endless: float,
        progress: Progress,
    ) -> Array:
        """Returns `after`. `finals` has what each cell is worth where the game is over, by stage.

        `hand_over` turns what a turn is worth to its player into what it is worth to the other.
        """
        return _Filling(self, finals, turn_at, hand_over, endless).run(progress)

    def most_for_a_pass(self, stage: int, stages: int, cells: Array) -> Array | float:
        """Where the other can pass back, for ever, a pass is worth no more than a half."""
        if stage < stages - 2:
            return np.inf
        mine, theirs = self.results(stage)[cells], self.results(stage ^ 1)[self.swapped[cells]]
        return np.where((mine == PLAYS_ON) & (theirs == PLAYS_ON), 0.5, np.inf)


class Side:
    """A player's turns, each drawn when it is first needed."""

    def __init__(self, grid: Grid, turns: Turns, strategy: Strategy | None = None) -> None:
        self.grid, self.turns, self.strategy = grid, turns, strategy
        self._drawn: dict[object, Turn] = {}
        self._numbers = 0

    @property
    def stages(self) -> int:
        """How many it takes before the game repeats itself."""
        rounds = max(self.grid.round.cap, self.turns.round.cap)
        is_one = rounds == 1 and self.grid.is_the_same_for_both and not self.turns.differs_by_seat
        return 1 if is_one else 2 * rounds

    def turn_at(self, stage: int, band: int) -> Turn:
        grid, turns = self.grid, self.turns
        seat, round = stage % 2 * turns.differs_by_seat, min(stage // 2 + 1, turns.round.cap)
        key = band, seat, round, id(grid.results(stage)) if self.strategy else 0
        if key in self._drawn:
            return self._drawn[key]
        results = grid.results(stage)
        if not self.strategy:  # one turn then serves at every stage, so it stops only at a sure win
            results = np.min([grid.results(each) for each in range(2 * grid.round.cap)], axis=0)
        cells, bands = grid.bands[band], len(grid.bands)
        limits = grid.limits
        numbers = int(min(limits.numbers, limits.drawn / bands))
        drawing = Drawing(
            grid.start.variant,
            turns,
            self.strategy,
            grid.layout,
            grid.mine[cells],
            grid.theirs[cells],
            seat,
            round,
            np.append(results, PLAYS_ON),
            grid.asker,
            limits._replace(calls=limits.calls // bands, numbers=numbers),
        )
        try:
            turn = drawing.draw()
        except Outdated:
            self._drawn, self._numbers = {}, 0
            raise
        if turn.work * bands * self.stages > limits.work:
            raise TooLarge(
                "it has too many positions: lower the winning score, or play fewer rounds"
            )
        if self._numbers + drawing.numbers < limits.numbers:  # or else it is drawn each time
            self._drawn[key], self._numbers = turn, self._numbers + drawing.numbers
        return turn


class _Filling:
    def __init__(
        self,
        grid: Grid,
        finals: list[Array],
        turn_at: TurnAt,
        hand_over: Callable[[Array], Array],
        endless: float,
    ) -> None:
        self.grid, self.turn_at, self.hand_over = grid, turn_at, hand_over
        self.stages = len(finals)
        grid.require_room(self.stages)
        self.cycle = range(max(0, self.stages - 2), self.stages)  # the stages that repeat
        self.plays_on = [grid.results(stage) == PLAYS_ON for stage in range(self.stages)]
        self.after = np.zeros((self.stages, grid.layout.size + 1))
        self.after[:, :-1] = np.where(self.plays_on, endless, finals)
        self.guesses: dict[int, list[Array]] = {}  # by band, for each repeating stage's loops
        self.falls_back = False

    def run(self, progress: Progress) -> Array:
        first, bands = self.cycle[0], range(len(self.grid.bands))
        share = 1 / (1 + first / 20)

        def within(band: int, settled: float) -> None:
            if not self.falls_back:
                progress(share * ((band + settled) / len(bands)) ** 1.5)

        def sweep(guess: Array) -> Array:
            self.after[first:] = guess.reshape(len(self.cycle), -1)
            for band in bands:
                self.settle_band(band, partial(within, band))
            return self.after[first:].flatten()

        def is_done(change: float) -> bool:
            progress(share * _how_settled(change))
            return not self.falls_back or change < 10 * EXACT

        if bands:
            self.turn_at(first, bands[-1])  # the largest, so that a refusal comes soon
        settle(sweep, self.after[first:].flatten(), is_done)
        for stage in range(first, 0, -1):
            for band in bands:
                self.store(stage - 1, band, self.turn_at(stage, band).worth(self.after[stage]))
            progress(share + (1 - share) * (1 - stage / first))
        return self.after

    def settle_band(self, band: int, progress: Progress) -> None:
        """A bust hands the same scores over, so the pairs of a band depend on each other."""
        grid, first, last = self.grid, self.cycle[0], self.cycle[-1]
        turns = [self.turn_at(stage, band) for stage in self.cycle]
        passes = [grid.most_for_a_pass(each, self.stages, grid.bands[band]) for each in self.cycle]
        falls_back = any(self.leads_below(turn, band) for turn in turns)
        self.falls_back |= falls_back
        cells = grid.swapped[grid.bands[band]]
        cells = cells[self.plays_on[last][cells]]
        guesses = self.guesses.pop(band, [turn.first_guess for turn in turns])
        cuts = np.cumsum([len(each) for each in guesses])
        changes: list[float] = []

        def step(guess: Array) -> Array:
            *guesses[:], self.after[last, cells] = np.split(guess, cuts)
            for at in reversed(range(len(turns))):
                worth, guesses[at] = turns[at].play(self.after[first + at], guesses[at], passes[at])
                self.store(self.cycle[at - 1], band, worth)
            return np.concatenate([*guesses, self.after[last, cells]])

        def is_done(change: float) -> bool:
            """What falls back to a band that is still a guess will be done again anyway."""
            changes.append(change)
            progress(_how_settled(change))
            return change < max(EXACT, 0.05 * changes[0] if falls_back else 0)

        settle(step, np.concatenate([*guesses, self.after[last, cells]]), is_done)
        if self.falls_back:
            self.guesses[band] = guesses

    def leads_below(self, turn: Turn, band: int) -> bool:
        is_below = np.zeros(self.grid.layout.size + 1, bool)
        for cells in self.grid.bands[band + 1 :]:
            is_below[self.grid.swapped[cells]] = True
        holds = {id(node.hold): node.hold for node in turn.nodes if node.hold is not None}
        return any(is_below.take(cells).any() for cells in [*turn.ends, *holds.values()])

    def store(self, stage: int, band: int, worth: Array) -> None:
        """`worth` is that of the next turn, to the other player."""
        cells = self.grid.swapped[self.grid.bands[band]]
        plays_on = self.plays_on[stage][cells]
        self.after[stage, cells[plays_on]] = self.hand_over(worth[plays_on])


def _how_settled(change: float) -> float:
    return min(1.0, max(0.0, log(change + 1e-99) / log(EXACT)))
