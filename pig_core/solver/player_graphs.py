"""Keep one player's turn graphs, so that each is built only once."""

from pig_core.check.randomness import uses_random
from pig_core.odds.limits import TooLarge, Unsolvable, how_to_shorten
from pig_core.odds.states import State
from pig_core.odds.transitions import Exits, Outdated, Transitions
from pig_core.players import Strategy
from pig_core.solver.batching import BatchCaller
from pig_core.solver.graph_builder import GraphBuilder
from pig_core.solver.grid import Grid
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph


class PlayerGraphs:
    """Gives the graph of one player's turn, for any stage and band of a grid.

    With a strategy, the graphs have that strategy's choices. With None, the choices are left open.
    """

    def __init__(self, grid: Grid, transitions: Transitions, strategy: Strategy | None) -> None:
        if strategy and uses_random(strategy):
            raise Unsolvable(f"{strategy.__name__} uses random, so it has no exact chance to win")
        self.grid, self.transitions, self.strategy = grid, transitions, strategy
        self._caller = BatchCaller(transitions.recorder)
        self._graphs: dict[object, TurnGraph] = {}
        # By band and seat: the graphs that were built from their exits alone, with those exits.
        self._reusable: dict[tuple[int, int], list[tuple[TurnGraph, dict[State, Exits]]]] = {}
        self._numbers = 0  # how many numbers the kept graphs hold

    @property
    def rounds(self) -> float:
        """How many rounds the ending, the rule, the hold and the strategy tell apart."""
        return max(self.grid.rounds, self.transitions.recorder.rounds)

    @property
    def stages(self) -> int:
        """How many stages must be solved. It is one if every turn of the game is alike."""
        rounds = self.grid.rounds_to_solve(self.rounds)
        seats_are_alike = self.grid.is_the_same_for_both and not self.transitions.differs_by_seat
        return 1 if rounds == 1 and seats_are_alike else 2 * rounds

    def graph_at(self, stage: int, band: int) -> TurnGraph:
        """Return the graph for this stage and band, and build it if need be. Raises Outdated."""
        grid, (seat, round) = self.grid, self._seat_and_round(stage)
        key = band, seat, round, id(grid.results(stage)) if self.strategy else 0
        try:
            if graph := self._graphs.get(key) or self._from_another_round(band, seat, round):
                self._graphs[key] = graph
                return graph
            builder = self.builder(stage, grid.bands[band])
            graph = builder.build()
        except Outdated:
            self._graphs, self._reusable, self._numbers = {}, {}, 0
            raise
        if graph.work * len(grid.bands) * self.stages > grid.limits.work:
            advice = self.transitions.advice_on("round") + how_to_shorten(grid.start.variant)
            raise TooLarge(f"it has too many positions: {advice}")
        if self._numbers + builder.numbers < grid.limits.numbers:  # or else it is built each time
            self._graphs[key], self._numbers = graph, self._numbers + builder.numbers
            if not (self.strategy or self._caller.calls):
                self._reusable.setdefault((band, seat), []).append((graph, builder.exits))
        return graph

    def builder(self, stage: int, cells: Array) -> GraphBuilder:
        """Return a builder for the graph at this stage, from these cells."""
        grid, (seat, round) = self.grid, self._seat_and_round(stage)
        # With open choices, one graph serves many stages. So it stops only where all of them win.
        results = grid.results(stage) if self.strategy else grid.worst_results
        return GraphBuilder(
            grid, self.transitions, self._caller, self.strategy, cells, seat, round, results
        )

    def _seat_and_round(self, stage: int) -> tuple[int, int]:
        """Return this stage's seat and round, as far as this player's turns tell them apart."""
        seat = stage % 2 if self.transitions.differs_by_seat else 0
        return seat, int(min(stage // 2 + 1, self.transitions.recorder.rounds))

    def _from_another_round(self, band: int, seat: int, round: int) -> TurnGraph | None:
        """Find a graph with the same moves as this round's, as when a rule only says the round."""
        for graph, exits in self._reusable.get((band, seat), []):
            if all(self.transitions.exits(state, round) == exits[state] for state in exits):
                return graph
        return None
