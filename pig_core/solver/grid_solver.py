"""Answer the solver's questions on one grid: who wins, how long it takes, and how sure that is."""

from functools import cache, cached_property

import numpy as np

from pig_core.lookahead import has_target
from pig_core.odds.limits import NeverEnds
from pig_core.odds.stored import ENDLESS, OFF_THE_EDGE, STEPS, SURE, StoredChances, repeated
from pig_core.odds.transitions import Transitions, up_to_date
from pig_core.players import Strategy
from pig_core.solver.grid import PLAYS_ON, Grid, Progress, TurnAt
from pig_core.solver.hold_map import HoldKind, LowestHold, lowest_holds
from pig_core.solver.player_graphs import PlayerGraphs
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph

_CLOSE = 2e-4  # of one cell on two grids, for it to be shown
_NEVER = 1e-6  # a chance that is as good as none


class Outlasted(Exception):
    """The rounds were cut off too soon, as play can well go on past the last that was solved."""


class GridSolver:
    """Works out answers on one grid, and keeps them. A strategy of None plays perfectly."""

    def __init__(self, grid: Grid, turns: Transitions) -> None:
        self.grid = grid
        self.progress: Progress = lambda done: None
        self._best = PlayerGraphs(grid, turns)

    @cached_property
    def after(self) -> Array:
        """Under perfect play."""
        return up_to_date(lambda: self._chances(self._best.turn_at, [self._best]))

    @cached_property
    def ends(self) -> Array | None:
        return self._chance_to_end(self.after, self._perfect)

    @cached_property
    def outlasts(self) -> Array | None:
        return self._chance_to_outlast(self.after, self._perfect, [self._best])

    def first_player_wins(self) -> float:
        self._require_enough_rounds(self.outlasts, self._perfect)
        self._require_an_end(self.ends, self._perfect)
        return self._at_the_start(self.after, self._perfect)

    def duel(self, first: Strategy | None, second: Strategy | None) -> list[float]:
        """Return the chance that `first` wins when it starts, and when it does not."""
        sides = [self._side(player) if player else self._best for player in (first, second)]
        if self._best in sides:
            self._require_enough_rounds(self.outlasts, self._perfect)

        def when_it_starts(seat: int) -> tuple[float, Array]:
            players = sides[::-1] if seat else sides

            def turn_at(stage: int, band: int) -> TurnGraph:
                side = players[stage % 2]
                return side.turn_at(stage, band) if side.strategy else self._perfect(stage, band)

            after = self._chances(turn_at, sides)
            self._require_enough_rounds(self._chance_to_outlast(after, turn_at, sides), turn_at)
            self._require_an_end(self._chance_to_end(after, turn_at), turn_at)
            return self._at_the_start(after, turn_at), after

        def both() -> list[float]:
            starting, after = when_it_starts(0)
            if all(side.stages == 1 for side in sides):
                start = self.grid.layout.cell(*self.grid.start.scores[::-1])
                return [starting, float(after[0, start])]  # as if it had passed
            return [starting, 1 - when_it_starts(1)[0]]

        return up_to_date(both)

    def length(self) -> float:
        ones = [np.ones(self.grid.layout.size)] * len(self.after)
        turns = self.grid.fill(ones, self._perfect, lambda turns: turns + 1, 1, self.progress)
        return self._at_the_start(turns, self._perfect)

    def perfect_holds(self, stage: int, smaller: "GridSolver | None") -> dict[int, LowestHold]:
        """Return when perfect play holds at this stage, for each cell at which a turn can start."""
        grid, found = self.grid, {}
        results, solved = np.append(grid.results(stage), PLAYS_ON), repeated(stage, len(self.after))
        is_sure = self._sureness(solved, smaller) == SURE
        for band, cells in enumerate(grid.bands):
            turn = self._perfect(stage, band)
            chances = turn.worth(self.after[solved])
            is_known = is_sure[cells] & (chances > _NEVER) & (chances < 1 - _NEVER)
            holds = lowest_holds(turn, results, grid.layout, is_perfect=True)
            for cell, hold, known in zip(cells.tolist(), holds, is_known.tolist(), strict=True):
                found[cell] = hold if known else LowestHold(HoldKind.UNKNOWN)
        return found

    def table(self, smaller: "GridSolver | None") -> StoredChances:
        stages = []
        for stage, after in enumerate(self.after[:, :-1]):
            steps = np.round(after.clip(0, 1) * STEPS).astype(np.int64)
            changes = np.diff(steps, 2, prepend=[0, 0]).astype("<i4")
            stages.append((changes.tobytes(), self._sureness(stage, smaller).tobytes()))
        return StoredChances.of(self.grid.layout, stages)

    def _sureness(self, stage: int, smaller: "GridSolver | None") -> Array:
        """A cell is sure if the game is over there, or the smaller grid has much the same."""
        grid = self.grid
        sureness = np.full(grid.layout.size, SURE, np.uint8)
        if smaller:
            is_inside = np.maximum(grid.mine, grid.theirs) < grid.layout.top
            sureness[self._differs(smaller, stage) | ~is_inside] = OFF_THE_EDGE
            sureness[(grid.results(stage) != PLAYS_ON) & is_inside] = SURE
        if self.outlasts is not None:
            sureness[self.outlasts[stage, :-1] > _CLOSE] = OFF_THE_EDGE
        if self.ends is not None:
            sureness[self.ends[stage, :-1] < 1 - _NEVER] = ENDLESS
        return sureness

    def differs_below_the_target(self, smaller: "GridSolver") -> bool:
        start, stages = self.grid.start, range(len(self.after))
        is_below = np.maximum(self.grid.mine, self.grid.theirs) < start.target
        differs = (self._differs(smaller, stage)[is_below].any() for stage in stages)
        return has_target(start.variant) and any(differs)

    def _differs(self, smaller: "GridSolver", stage: int) -> Array:
        """Return the cells for which the smaller grid has another chance, or none of its own."""
        cells = smaller.grid.layout.cell(self.grid.mine, self.grid.theirs)
        theirs = smaller.after[repeated(stage, len(smaller.after))][cells]
        differs: Array = abs(self.after[stage, :-1] - theirs) > _CLOSE
        # Where both scores are at its top it calls the game a draw, and so may this grid.
        differs |= np.minimum(self.grid.mine, self.grid.theirs) >= smaller.grid.layout.top
        return differs

    def _side(self, strategy: Strategy) -> PlayerGraphs:
        grid = self.grid
        turns = Transitions(grid.start.variant, grid.start.target, grid.limits)
        return PlayerGraphs(grid, turns, strategy)

    @cached_property
    def _perfect(self) -> TurnAt:
        """Its turns, with the choices made."""
        stages = len(self.after)

        @cache
        def chosen(stage: int, band: int) -> TurnGraph:
            most = self.grid.most_for_a_pass(stage, stages, self.grid.bands[band])
            return self._best.turn_at(stage, band).chosen(self.after[stage], most)

        return lambda stage, band: chosen(repeated(stage, stages), band)

    def _chances(self, turn_at: TurnAt, sides: list[PlayerGraphs]) -> Array:
        """Fill the tables for these players. Two who differ need a stage each, at the least."""
        stages = max(len(sides), *(side.stages for side in sides))
        self.grid.require_room(stages, max(side.turns.advice_on("round") for side in sides))
        finals = [self.grid.results(stage) for stage in range(stages)]
        return self.grid.fill(finals, turn_at, lambda chance: 1 - chance, 0.5, self.progress)

    def _chance_to_end(self, after: Array, turn_at: TurnAt) -> Array | None:
        """None if every game ends. Where one can't, the chances stay a half, as they began."""
        stages = range(len(after))
        plays_on = [self.grid.results(stage) == PLAYS_ON for stage in stages]
        if not (abs(after[-2:, :-1] - 0.5) < 1e-7)[np.array(plays_on[-2:])].any():
            return None
        ones = [np.ones(self.grid.layout.size) for _ in stages]
        return self.grid.fill(ones, turn_at, lambda chance: chance, 0, lambda done: None)

    def _chance_to_outlast(
        self, after: Array, turn_at: TurnAt, sides: list[PlayerGraphs]
    ) -> Array | None:
        """To reach the last round that has a table. None if later ones are really the same."""
        if not any(side.is_cut_off for side in sides):
            return None
        finals = np.zeros_like(after[:, :-1])
        finals[-2:] = 1
        return self.grid.fill(list(finals), turn_at, lambda chance: chance, 1, lambda done: None)

    def _require_enough_rounds(self, outlasts: Array | None, turn_at: TurnAt) -> None:
        if outlasts is not None and self._at_the_start(outlasts, turn_at) > _NEVER:
            raise Outlasted

    def _require_an_end(self, ends: Array | None, turn_at: TurnAt) -> None:
        if ends is not None and self._at_the_start(ends, turn_at) < 1 - _NEVER:
            cell = int(ends[-1, :-1].round(6).argmin())
            scores = f"{self.grid.theirs[cell]} to {self.grid.mine[cell]}"
            raise NeverEnds(f"from {scores} the players never finish the game, so nobody can win")

    def _at_the_start(self, after: Array, turn_at: TurnAt) -> float:
        grid = self.grid
        start = grid.layout.cell(*grid.start.scores)
        band = next(number for number, cells in enumerate(grid.bands) if start in cells)
        worth = turn_at(0, band).worth(after[0])
        return float(worth[grid.bands[band].searchsorted(start)])
