"""Best play in one turn, by the tables as they stand: what it is worth, and how it ends."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from operator import gt, itemgetter

from pig_core.solver.step2_draw.graph import Graph
from pig_core.solver.step3_fill.compiled import Walker
from pig_core.solver.step3_fill.layout import Layout
from pig_core.solver.step3_fill.puzzle import Plan
from pig_core.solver.step3_fill.spread import Spread, spread
from pig_core.work import Work

_TIE = 1e-8
PASSES = Spread({0: 1.0}, {})

Worth = Callable[[float], float]  # of rolling at the start of a turn, given my chance after a bust


class BestPlay:
    def __init__(self, layout: Layout, tables: Sequence[float]) -> None:
        """`tables` has every phase's, one after another."""
        self.tolerance = 1e-9  # for turns with loops
        self.to_compile: set[Walker] = set()
        self._layout, self._tables = layout, tables
        self._walker = cache(Walker)
        self._holds_by_node = cache(lambda graph: itemgetter(*(n.hold for n in graph.nodes), 0))
        self._spreads: dict[tuple[Graph, bytes], Spread] = {}

    def worth(self, plan: Plan, phase: int, mine: int, theirs: int) -> Worth:
        walker, holds, ends, need = self._inputs(plan, phase, mine, theirs)
        values, walk = walker.values, walker.walk_for(need, self.tolerance)

        def worth(after_a_bust: float) -> float:
            holds[0] = ends[0] = after_a_bust
            walk(values, holds, ends)
            return values[1]

        return worth

    def choose(self, plan: Plan, phase: int, mine: int, theirs: int) -> tuple[float, Spread]:
        """The worth of rolling at the start, and how the turn then ends. A tie goes to holding."""
        walker, holds, ends, need = self._inputs(plan, phase, mine, theirs)
        graph, values = plan.graph, walker.values
        holds[0] -= _TIE  # so that a tie goes to rolling when the box is empty
        walker.walk_for(need, self.tolerance)(values, holds, ends)
        count = bisect_left(graph.totals, need) if graph.is_rising else len(graph.nodes)
        rolls = bytes(map(gt, values[: 2 * count : 2], self._holds_by_node(graph)(holds)))
        rolls = rolls.rstrip(b"\0")
        if (graph, rolls) not in self._spreads:
            rolls_at = rolls.ljust(len(graph.nodes), b"\0").__getitem__
            self._spreads[graph, rolls] = spread(graph, rolls_at, starts_rolling=True)
        return values[1], self._spreads[graph, rolls]

    def compile(self) -> Work[None]:
        """Call this now and then, if there is anything in `to_compile`."""
        while self.to_compile:
            yield from self.to_compile.pop().compile()

    def _inputs(
        self, plan: Plan, phase: int, mine: int, theirs: int
    ) -> tuple[Walker, list[float], list[float], int]:
        """Its walker, what each hold and each other end is worth, and the total that is enough."""
        layout, tables, offset = self._layout, self._tables, phase * self._layout.size
        graph, end_cells, hold_cells = plan
        ends = [tables[offset + cell] for cell in end_cells]
        ends += [0.0] * (len(graph.changes) - len(ends))  # for nodes beyond a win
        if hold_cells:
            holds, need = [tables[offset + cell] for cell in hold_cells], 10**9
        else:
            # Banking each total in turn runs along the row, and then stays at its end.
            here, room = offset + layout.cell(mine, theirs), layout.room(mine, theirs)
            holds = [tables[here + room]] * (max(room, graph.bound) + 1)
            holds[:room] = tables[here : here + room]
            need = min(room, layout.winning_score(phase, theirs) - mine)
        walker = self._walker(graph)
        if walker.should_compile:
            self.to_compile.add(walker)
        return walker, holds, ends, need
