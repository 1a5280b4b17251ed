"""Answer the solver's questions on one grid: who wins, how long it takes, and how sure that is."""

from functools import cache, cached_property

import numpy as np

from pig_core.lookahead import has_target
from pig_core.odds.limits import NeverEnds
from pig_core.odds.stored import ENDLESS, EXACT, INEXACT, UNITS, StoredChances, solved_stage
from pig_core.odds.transitions import Transitions, retry_if_outdated
from pig_core.players import Strategy
from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.hold_map import HoldKind, LowestHold, lowest_holds
from pig_core.solver.player_graphs import PlayerGraphs
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph
from pig_core.solver.value_iteration import GraphAt, Progress, ValueIteration

_CLOSE = 2e-4  # a chance is shown only if two grids agree on it to within this
_NEVER = 1e-6  # a chance that is as good as none


class TooFewRounds(Exception):
    """The rounds were cut off too soon, as play can well go on past the last that was solved."""


class GridSolver:
    """Works out answers on one grid, and caches them. A strategy of None means perfect play.

    Each answer is one run of value iteration. They differ in what a finished game is worth.
    """

    def __init__(self, grid: Grid, transitions: Transitions) -> None:
        self.grid = grid
        self.progress: Progress = lambda done: None
        self._open = PlayerGraphs(grid, transitions, None)  # the graphs with their choices open

    @cached_property
    def chances(self) -> Array:
        """My chance to win under perfect play once I have ended a turn, by stage and cell."""
        return retry_if_outdated(lambda: self._chances_to_win(self._open.graph_at, [self._open]))

    @cached_property
    def _perfect(self) -> GraphAt:
        """The graphs of perfect play, which have the best move fixed at every node."""
        stages = len(self.chances)

        @cache
        def graph_at(stage: int, band: int) -> TurnGraph:
            most = self.grid.most_for_a_pass(stage, stages, band)
            return self._open.graph_at(stage, band).with_best_choices(self.chances[stage], most)

        return lambda stage, band: graph_at(solved_stage(stage, stages), band)

    @cached_property
    def _perfect_ends(self) -> Array | None:
        return self._chances_to_end(self.chances, self._perfect)

    @cached_property
    def _perfect_outlasts(self) -> Array | None:
        return self._chances_to_outlast(self.chances, self._perfect, [self._open])

    def first_player_wins(self) -> float:
        """Return the chance that the first player wins, when both play perfectly."""
        chances = self.chances  # this solves the grid, the first time that it is read
        self._require_enough_rounds(self._perfect_outlasts, self._perfect)
        self._require_an_end(self._perfect_ends, self._perfect)
        return self._at_the_start(chances, self._perfect)

    def duel(self, first: Strategy | None, second: Strategy | None) -> list[float]:
        """Return the chance that `first` wins when it starts, and when it does not."""
        grid, players = self.grid, [self._graphs_of(first), self._graphs_of(second)]
        if self._open in players:
            self._require_enough_rounds(self._perfect_outlasts, self._perfect)

        def play(order: list[PlayerGraphs]) -> tuple[float, Array]:
            """Return the chance that whoever starts wins, and the chances at every cell."""

            def graph_at(stage: int, band: int) -> TurnGraph:
                player = order[stage % 2]
                return (player.graph_at if player.strategy else self._perfect)(stage, band)

            wins = self._chances_to_win(graph_at, order)
            self._require_enough_rounds(self._chances_to_outlast(wins, graph_at, order), graph_at)
            self._require_an_end(self._chances_to_end(wins, graph_at), graph_at)
            return self._at_the_start(wins, graph_at), wins

        def play_both_orders() -> list[float]:
            starting, wins = play(players)
            if all(player.stages == 1 for player in players):  # then going second is like a pass
                return [starting, float(wins[0, grid.layout.cell(*grid.start.scores[::-1])])]
            return [starting, 1 - play(players[::-1])[0]]

        return retry_if_outdated(play_both_orders)

    def length(self) -> float:
        """Return the average number of turns in a game of perfect play."""
        ones = [np.ones(self.grid.layout.size)] * len(self.chances)
        counting = ValueIteration(self.grid, self._perfect, ones, 1, lambda turns: turns + 1)
        return self._at_the_start(counting.run(self.progress), self._perfect)

    def perfect_holds(self, stage: int, smaller: "GridSolver | None") -> dict[int, LowestHold]:
        """Return when perfect play holds at this stage, for each cell at which a turn can start."""
        grid, found, solved = self.grid, {}, solved_stage(stage, len(self.chances))
        is_exact = self._exactness(solved, smaller) == EXACT
        for band, cells in enumerate(grid.bands):
            graph = self._perfect(stage, band)
            chances = graph.value(self.chances[solved])
            is_known = is_exact[cells] & (chances > _NEVER) & (chances < 1 - _NEVER)
            holds = lowest_holds(graph, grid, stage, is_perfect=True)
            for cell, hold, known in zip(cells.tolist(), holds, is_known.tolist(), strict=True):
                found[cell] = hold if known else LowestHold(HoldKind.UNKNOWN)
        return found

    def stored_chances(self, smaller: "GridSolver | None") -> StoredChances:
        """Pack the chances of perfect play, to be saved or sent to the page."""
        stages = []
        for stage, chances in enumerate(self.chances[:, :-1]):
            units = np.round(chances.clip(0, 1) * UNITS).astype(np.int64)
            differences = np.diff(units, prepend=0).reshape(-1, self.grid.layout.row)
            changes = np.diff(differences, axis=0, prepend=0).astype("<i4")
            stages.append((changes.tobytes(), self._exactness(stage, smaller).tobytes()))
        return StoredChances.pack(self.grid.layout, stages)

    def differs_below_the_target(self, smaller: "GridSolver") -> bool:
        """Return whether a smaller grid disagrees at any pair of scores below the winning score."""
        start, stages = self.grid.start, range(len(self.chances))
        is_below = np.maximum(self.grid.mine, self.grid.theirs) < start.target
        differs = (self._differs(smaller, stage)[is_below].any() for stage in stages)
        return has_target(start.variant) and any(differs)

    def _exactness(self, stage: int, smaller: "GridSolver | None") -> Array:
        """Mark each cell as EXACT, INEXACT or ENDLESS.

        Where scores have no limit, a chance is exact only if the smaller grid has much the same.
        """
        grid = self.grid
        exactness = np.full(grid.layout.size, EXACT, np.uint8)
        if smaller:
            is_at_the_top = np.maximum(grid.mine, grid.theirs) >= grid.layout.top
            plays_on = grid.results(stage) == PLAYS_ON
            exactness[is_at_the_top | (plays_on & self._differs(smaller, stage))] = INEXACT
        if self._perfect_outlasts is not None:
            exactness[self._perfect_outlasts[stage, :-1] > _CLOSE] = INEXACT
        if self._perfect_ends is not None:
            exactness[self._perfect_ends[stage, :-1] < 1 - _NEVER] = ENDLESS
        return exactness

    def _differs(self, smaller: "GridSolver", stage: int) -> Array:
        """Return, for each cell, whether the smaller grid has another chance or none of its own."""
        cells = smaller.grid.layout.cell(self.grid.mine, self.grid.theirs)
        other = smaller.chances[solved_stage(stage, len(smaller.chances))][cells]
        differs: Array = abs(self.chances[stage, :-1] - other) > _CLOSE
        # Where both scores are at its top it calls the game a draw, and so may this grid.
        differs |= np.minimum(self.grid.mine, self.grid.theirs) >= smaller.grid.layout.top
        return differs

    def _graphs_of(self, strategy: Strategy | None) -> PlayerGraphs:
        """Return a player's graphs. A strategy gets its own transitions, as it may read more."""
        if not strategy:
            return self._open
        start, limits = self.grid.start, self.grid.limits
        return PlayerGraphs(self.grid, Transitions(start.variant, start.target, limits), strategy)

    def _chances_to_win(self, graph_at: GraphAt, players: list[PlayerGraphs]) -> Array:
        """Find the chance to win at every cell. Two different players need at least two stages."""
        stages = max(len(players), *(player.stages for player in players))
        self.grid.require_room(stages, max(each.transitions.advice_on("round") for each in players))
        results = [self.grid.results(stage) for stage in range(stages)]
        winning = ValueIteration(self.grid, graph_at, results, 0.5, lambda chance: 1 - chance)
        return winning.run(self.progress)

    def _chances_to_end(self, wins: Array, graph_at: GraphAt) -> Array | None:
        """Find the chance that the game ever ends, or return None if it plainly always does.

        Where a game can't end, its chance to win is still the first guess of a half.
        """
        plays_on = [self.grid.results(stage) == PLAYS_ON for stage in range(len(wins))]
        if not (abs(wins[-2:, :-1] - 0.5) < 1e-7)[np.array(plays_on[-2:])].any():
            return None
        ones = [np.ones(self.grid.layout.size)] * len(wins)
        return ValueIteration(self.grid, graph_at, ones, 0, lambda chance: chance).run()

    def _chances_to_outlast(
        self, wins: Array, graph_at: GraphAt, players: list[PlayerGraphs]
    ) -> Array | None:
        """Find the chance to reach the last round that was solved, or None if none was cut off."""
        if all(each.rounds == self.grid.rounds_to_solve(each.rounds) for each in players):
            return None
        is_last = np.zeros_like(wins[:, :-1])
        is_last[-2:] = 1
        return ValueIteration(self.grid, graph_at, list(is_last), 1, lambda chance: chance).run()

    def _require_enough_rounds(self, outlasts: Array | None, graph_at: GraphAt) -> None:
        """Raise TooFewRounds if a game has a real chance to outlast the rounds that were solved."""
        if outlasts is not None and self._at_the_start(outlasts, graph_at) > _NEVER:
            raise TooFewRounds

    def _require_an_end(self, ends: Array | None, graph_at: GraphAt) -> None:
        """Raise NeverEnds if a game has a real chance never to end."""
        if ends is not None and self._at_the_start(ends, graph_at) < 1 - _NEVER:
            cell = int(ends[-1, :-1].round(6).argmin())
            scores = f"{self.grid.theirs[cell]} to {self.grid.mine[cell]}"
            raise NeverEnds(f"from {scores} the players never finish the game, so nobody can win")

    def _at_the_start(self, values: Array, graph_at: GraphAt) -> float:
        """Return the value of the game's very first turn, given the values at every cell."""
        grid = self.grid
        start = grid.layout.cell(*grid.start.scores)
        band = next(number for number, cells in enumerate(grid.bands) if start in cells)
        return float(graph_at(0, band).value(values[0])[grid.bands[band].searchsorted(start)])
