"""A grid lists every pair of scores up to a top score, and knows at which of them the game is over.

The solver uses these words throughout:

    pair     two banked scores: mine (the player whose turn it is) and theirs
    cell     the index of a pair in the grid's arrays
    band     some cells that are worked on together
    stage    one turn of the game: 0 is the first player's in round 1, 1 is the other's, and so on
    result   1 if ending a turn with some pair wins the game, 0 if it loses, or else PLAYS_ON

Most games need only one stage, since every turn is played under the same rules.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pig_core.game import Game, next_player
from pig_core.odds.added_fields import hide_added_fields, require_harmless_move
from pig_core.odds.limits import Limits, TooLarge, how_to_shorten
from pig_core.odds.stored import Layout, solved_stage
from pig_core.recorder import Recorder
from pig_core.solver.batching import BatchCaller
from pig_core.solver.score_array import Array

PLAYS_ON = -1.0
_BAND_SIZE = 12_000  # in cells


class Grid:
    """Holds the pairs of scores for one game, and the result of ending a turn with each.

    `cut_off` gives the most rounds that are told apart. It is a function because that number takes
    time to choose, and few games need it.
    """

    def __init__(self, start: Game, layout: Layout, cut_off: Callable[[], int], limits: Limits):
        self.start, self.layout, self._cut_off, self.limits = start, layout, cut_off, limits
        self.require_room(stages=1)
        cells = np.arange(layout.size)
        if layout.by_lead:
            self.mine, self.theirs = (cells - layout.top).clip(0), (layout.top - cells).clip(0)
        else:
            self.mine, self.theirs = np.divmod(cells, layout.top + 1)
        self.swapped = layout.cell(self.theirs, self.mine)  # each cell as the other player sees it
        self._recorder = Recorder()  # notes what the ending reads
        self._results = self._find_results()
        is_over = np.all([each != PLAYS_ON for each in self._results], axis=0)
        at_the_top = layout.is_at_the_top(cells)
        # The grid holds the whole game if nobody ever plays on from its top score.
        self.is_whole = bool((is_over[at_the_top] & is_over[self.swapped[at_the_top]]).all())
        if not (self.is_whole or layout.by_lead):
            for results in self._results:
                results[-1] = 0.5  # with both scores at the top, there is no telling who is ahead
        self.worst_results = np.min(self._results, axis=0)  # 1 only where every stage is a win
        self.bands = self._split_into_bands(np.flatnonzero(~is_over[self.swapped]))
        self.is_the_same_for_both = len(self._results) == 2 and self.results(0) is self.results(1)

    @property
    def rounds(self) -> float:
        """How many rounds the ending tells apart. The last of them stands for all later ones."""
        rounds = self._recorder.rounds
        return rounds if rounds > self.rounds_to_solve(rounds) else len(self._results) // 2

    def rounds_to_solve(self, told_apart: float) -> int:
        """Return this number of rounds, or the cut-off if that is lower."""
        return 1 if told_apart == 1 else int(min(told_apart, self._cut_off()))

    def require_room(self, stages: int, advice: str = "") -> None:
        """Raise TooLarge if the values of this many stages would take too much memory."""
        if stages * self.layout.size > self.limits.numbers // 8:
            cause = "each round must be solved apart" if advice else "its scores run too high"
            raise TooLarge(f"{cause}: {advice}{how_to_shorten(self.start.variant)}")

    def results(self, stage: int) -> Array:
        """Return the result of ending this stage's turn, for each cell."""
        return self._results[solved_stage(stage, len(self._results))]

    def most_for_a_pass(self, stage: int, stages: int, band: int) -> Array | float:
        """Return the most that a pass can be worth, for each cell of this band.

        If the other player could pass back, for ever, the game is a draw and a pass is worth at
        most a half. That can happen only in the last two stages, which repeat.
        """
        if stage < stages - 2:
            return np.inf
        cells, other_stage = self.bands[band], stage ^ 1
        mine, theirs = self.results(stage)[cells], self.results(other_stage)[self.swapped[cells]]
        return np.where((mine == PLAYS_ON) & (theirs == PLAYS_ON), 0.5, np.inf)

    def _find_results(self) -> list[Array]:
        """Ask the engine who has won at each cell, for each stage that the ending tells apart."""
        caller, start = BatchCaller(self._recorder), hide_added_fields(self.start)
        if ending := start.variant.ending:
            start = replace(start, variant=replace(start.variant, ending=caller.adapted(ending)))
        distinct: dict[bytes, Array] = {}  # equal arrays are kept once, so `is` can compare them
        results: list[Array] = []
        while len(results) < (stages := 2 * self.rounds_to_solve(self._recorder.rounds)):
            self.require_room(stages)
            stage, result = len(results), np.empty(self.layout.size)
            ask = partial(_result, replace(start, player=stage % 2, round=stage // 2 + 1))
            for pairs, answer in caller.ask(ask, self.mine, self.theirs, np.arange(len(result))):
                result[pairs] = answer
            results.append(distinct.setdefault(result.tobytes(), result))
        while len(results) > 2 and results[-1] is results[-3] and results[-2] is results[-4]:
            del results[-2:]  # the round before it can stand for it
        return results

    def _split_into_bands(self, cells: Array) -> list[Array]:
        """Group these cells by the sum of their scores, the highest sums first.

        A turn mostly leads to a higher sum, so each band needs little but the bands before it.
        """
        sums = (self.mine + self.theirs)[cells]
        cells_from = np.cumsum(np.bincount(sums)[::-1])[::-1]  # how many have this sum or more
        band_of = (cells_from[sums] - 1) * max(1, round(len(cells) / _BAND_SIZE)) // len(cells)
        bands = (cells[band_of == band] for band in range(band_of.max(initial=-1) + 1))
        return [band for band in bands if len(band)]


def _result(game: Game, mine: Any, theirs: Any) -> float:
    """Return the result for the player to move, if their turn ends with these scores."""
    after = next_player(replace(game, scores=(theirs, mine) if game.player else (mine, theirs)))
    if after.winner is not None:
        return float(after.winner == game.player)
    require_harmless_move(game, after)
    return PLAYS_ON
