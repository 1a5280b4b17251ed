"""One player's turns on a grid. Each is drawn when it is first needed, and then kept."""

import numpy as np

from pig_core.check.randomness import uses_random
from pig_core.odds.limits import TooLarge, Unsolvable, how_to_shorten
from pig_core.odds.transitions import Moves, Outdated, State, Transitions
from pig_core.players import Strategy
from pig_core.solver.batching import BatchCaller
from pig_core.solver.graph_builder import GraphBuilder
from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph

_GRIDS_TO_COME = 3  # where scores have no limit, the larger grids cost this many times the first


class PlayerGraphs:
    def __init__(self, grid: Grid, turns: Transitions, strategy: Strategy | None = None) -> None:
        """With no strategy, the choices in its turns are left open."""
        if strategy and uses_random(strategy):
            raise Unsolvable(f"{strategy.__name__} uses random, so it has no exact chance to win")
        self.grid, self.turns, self.strategy = grid, turns, strategy
        self._drawn: dict[object, TurnGraph] = {}
        # By band and seat: the turns that asked nothing at the very scores, with their moves.
        self._reusable: dict[tuple[int, int], list[tuple[TurnGraph, dict[State, Moves]]]] = {}
        self._numbers = 0  # in all that is kept

    @property
    def is_cut_off(self) -> bool:
        """Whether its functions tell more rounds apart than are solved."""
        return max(self.grid.rounds, self.turns.rounds) > self.grid.most_rounds

    @property
    def stages(self) -> int:
        """How many turns it takes before the game repeats itself, or is cut off."""
        rounds = int(min(max(self.grid.rounds, self.turns.rounds), self.grid.most_rounds))
        is_one = rounds == 1 and self.grid.is_the_same_for_both and not self.turns.differs_by_seat
        return 1 if is_one else 2 * rounds

    def turn_at(self, stage: int, band: int) -> TurnGraph:
        """Return the turn at this stage of the game, for the pairs of scores in this band."""
        seat, round = self._seat_and_round(stage)
        key = band, seat, round, id(self.grid.results(stage)) if self.strategy else 0
        try:
            turn = self._drawn.get(key) or self._like_another_round(band, seat, round)
            if turn:
                self._drawn[key] = turn
                return turn
            drawing = self.drawing(stage, self.grid.bands[band])
            turn = drawing.draw()
        except Outdated:
            self._drawn, self._reusable, self._numbers = {}, {}, 0
            raise
        if turn.work * len(self.grid.bands) * self.stages > self.grid.limits.work:
            advice = self.turns.advice_on("round") + how_to_shorten(self.grid.start.variant)
            raise TooLarge(f"it has too many positions: {advice}")
        if self._numbers + drawing.numbers < self.grid.limits.numbers:  # or it is drawn each time
            self._drawn[key], self._numbers = turn, self._numbers + drawing.numbers
            if not (self.strategy or drawing.asker.calls):
                self._reusable.setdefault((band, seat), []).append((turn, drawing.moves))
        return turn

    def drawing(self, stage: int, cells: Array) -> GraphBuilder:
        """Prepare to draw the turn at this stage for these cells, with its share of the limits."""
        grid, limits = self.grid, self.grid.limits
        seat, round = self._seat_and_round(stage)
        # With the choices open one turn serves at many stages, so it stops only at a sure win.
        results = grid.results(stage) if self.strategy else grid.sure_results()
        drawings = len(grid.bands) * min(self.turns.rounds, grid.most_rounds)
        if not grid.is_whole:
            drawings *= _GRIDS_TO_COME
        return GraphBuilder(
            grid.start.variant,
            self.turns,
            self.strategy,
            grid.layout,
            grid.mine[cells],
            grid.theirs[cells],
            seat,
            round,
            np.append(results, PLAYS_ON),
            BatchCaller(),
            most_calls=limits.calls / drawings,
            most_numbers=int(min(limits.numbers, limits.drawn / len(grid.bands))),
        )

    def _seat_and_round(self, stage: int) -> tuple[int, int]:
        """Return those of this stage, as far as this player's turns tell them apart."""
        seat = stage % 2 if self.turns.differs_by_seat else 0
        return seat, int(min(stage // 2 + 1, self.turns.rounds))

    def _like_another_round(self, band: int, seat: int, round: int) -> TurnGraph | None:
        """Find a turn that has this round's very moves, as when a rule only says the round."""
        for turn, moves in self._reusable.get((band, seat), []):
            if all(self.turns.moves(state, round) == moves[state] for state in moves):
                return turn
        return None
