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
from pig_core.odds.added_fields import hide_added_fields, require_harmless_move
from pig_core.odds.limits import Limits, TooLarge, how_to_shorten
from pig_core.odds.stored import Layout, repeated
from pig_core.recorder import Recorder
from pig_core.solver.batching import BatchCaller
from pig_core.solver.fixed_point import EXACT, find_fixed_point
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph

Progress = Callable[[float], object]  # is told the share that is done
TurnAt = Callable[[int, int], TurnGraph]  # given a stage and a band

PLAYS_ON = -1.0  # among the results
_BAND = 12_000  # pairs that are worked on together


class Grid:
    def __init__(self, start: Game, layout: Layout, most_rounds: int, limits: Limits) -> None:
        """`most_rounds` is the one cut-off for all the functions that read the round."""
        self.start, self.layout, self.most_rounds, self.limits = start, layout, most_rounds, limits
        self.require_room(stages=1)
        cells = np.arange(layout.size)
        if layout.by_lead:
            self.mine, self.theirs = (cells - layout.top).clip(0), (layout.top - cells).clip(0)
        else:
            self.mine, self.theirs = np.divmod(cells, layout.width)
        self.swapped = layout.cell(self.theirs, self.mine)
        self._recorder = Recorder()  # of the ending
        self._results = self._ask_who_has_won()
        is_over = np.all([each != PLAYS_ON for each in self._results], axis=0)
        at_the_top = layout.is_at_the_top(cells)
        self.is_whole = bool((is_over[at_the_top] & is_over[self.swapped[at_the_top]]).all())
        if not (self.is_whole or layout.by_lead):  # there is no telling who is ahead
            for results in self._results:
                results[layout.size - 1] = 0.5
        self.bands = self._in_bands(np.flatnonzero(~is_over[self.swapped]))
        self.is_the_same_for_both = len(self._results) == 2 and self.results(0) is self.results(1)

    @property
    def rounds(self) -> float:
        """How many rounds the ending tells apart. The last of them stands for all later ones."""
        by_its_reading = self._recorder.highest["round"] + 1
        return by_its_reading if by_its_reading > self.most_rounds else len(self._results) // 2

    def require_room(self, stages: int, advice: str = "") -> None:
        """Refuse tables that would not fit. There is advice where a function reads every round."""
        if stages * self.layout.size > self.limits.numbers // 8:
            cause = "it needs a table for each round" if advice else "its scores run too high"
            raise TooLarge(f"{cause}: {advice}{how_to_shorten(self.start.variant)}")

    def results(self, stage: int) -> Array:
        """By cell: 1 if ending that turn there wins, 0 if it loses, or else PLAYS_ON."""
        return self._results[repeated(stage, len(self._results))]

    def sure_results(self) -> Array:
        """By cell: 1 if ending any turn there wins, and else less."""
        sure: Array = np.min(self._results, axis=0)
        return sure

    def _ask_who_has_won(self) -> list[Array]:
        """Return the results of each stage, until the ending no longer tells the rounds apart."""
        asker, start, everywhere = (
            BatchCaller(),
            hide_added_fields(self.start),
            np.arange(self.layout.size),
        )
        if ending := start.variant.ending:
            ending = asker.adapted(ending, self._recorder)
            start = replace(start, variant=replace(start.variant, ending=ending))
        found: dict[bytes, Array] = {}  # so that equal ones are one
        results: list[Array] = []
        highest = self._recorder.highest
        while len(results) < (stages := 2 * int(min(highest["round"] + 1, self.most_rounds))):
            self.require_room(stages)
            stage, result = len(results), np.empty(self.layout.size)
            ask = partial(_result, replace(start, player=stage % 2, round=stage // 2 + 1))
            for places, answer in asker.each_case(ask, self.mine, self.theirs, everywhere):
                result[places] = answer
            results.append(found.setdefault(result.tobytes(), result))
        while len(results) > 2 and results[-1] is results[-3] and results[-2] is results[-4]:
            del results[-2:]  # the round before it can stand for it
        return results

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
        most: Array = np.where((mine == PLAYS_ON) & (theirs == PLAYS_ON), 0.5, np.inf)
        return most


def _result(game: Game, mine: Any, theirs: Any) -> float:
    scores = (theirs, mine) if game.player else (mine, theirs)
    after = next_player(replace(game, scores=scores))
    if after.winner is not None:
        return float(after.winner == game.player)
    require_harmless_move(game, after)
    return PLAYS_ON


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
        find_fixed_point(sweep, self.after[first:].flatten(), is_done)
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

        find_fixed_point(step, np.concatenate([*guesses, self.after[last, cells]]), is_done)
        if self.falls_back:
            self.guesses[band] = guesses

    def leads_below(self, turn: TurnGraph, band: int) -> bool:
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
