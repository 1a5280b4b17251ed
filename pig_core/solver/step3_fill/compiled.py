"""Only a speed-up: a graph that is walked often is written out as straight-line Python.

That is five times as fast as `walk_once`, and gives the same values. In Classic, total 17 becomes:

    roll = 0.1667*(e0 + v36 + v38 + v40 + v42 + v44)
    values[32] = v32 = roll if roll > holds[17] else holds[17]

The lines are in blocks, so that a player who needs few points can skip the higher totals.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from pig_core.solver.step2_draw.graph import Graph
from pig_core.solver.step3_fill.walk import Ends, Holds, Pass, until_settled, walk_once
from pig_core.work import Work

_WALKS_BEFORE_COMPILING = 12  # a graph that is walked this often will mostly be walked far more
_BRANCHES_PER_BLOCK = 90


class Walker:
    """Walks one graph again and again. Afterwards `values` has each node's value when it is free
    to hold, for the nodes below the `need` that was given."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.values = [0.5] * (2 * len(graph.nodes))
        self.should_compile = False
        self._walks = 0
        self._compiled: _Compiled | None = None

    def compile(self) -> Work[None]:
        compiled = _Compiled(self.graph)
        yield from compiled.write()
        self._compiled, self.should_compile = compiled, False

    def walk_for(self, need: int, tolerance: float) -> Pass:
        """From a total of `need`, holding is known to be best."""
        one_pass = self._compiled.pass_for(need) if self._compiled else self._plain_pass
        if self.graph.loop_slots:
            return partial(until_settled, self.graph, one_pass, tolerance)
        return one_pass

    def _plain_pass(self, values: list[float], holds: Holds, ends: Ends) -> None:
        self._walks += 1
        self.should_compile = self._walks > _WALKS_BEFORE_COMPILING
        walk_once(self.graph, values, holds, ends)


class _Skipped(NamedTuple):
    """A slot above the blocks that are run. The player holds there as soon as they may."""

    slot: int
    hold: int
    gets_to_hold: float
    ends: tuple[tuple[int, float], ...]


class _Compiled:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._blocks: list[Pass] = []
        self._starts: list[int] = []  # the first node of each
        self._totals: list[int] = []  # at those nodes
        self._forced_ends: dict[int, dict[int, float]] = {}  # how a forced roll at each node ends
        self._passes: dict[int, Pass] = {}  # by the number of blocks that are run

    def write(self) -> Work[None]:
        nodes, start, size = self._graph.nodes, 0, 0
        for number, node in enumerate(nodes, 1):
            size += 1 + len(node.ends) + len(node.onward)
            if size >= _BRANCHES_PER_BLOCK or number == len(nodes):
                names: dict[str, Pass] = {}
                exec(_source(self._graph, range(start, number)), names)
                self._blocks.append(names.pop("block"))
                self._starts.append(start)
                self._totals.append(nodes[start].state.total)
                start, size = number, 0
                yield 0.0
        for number in reversed(range(len(nodes) if self._graph.is_rising else 0)):
            self._forced_ends[number] = self._ends_of_a_forced_roll(number)
            yield 0.0

    def _ends_of_a_forced_roll(self, number: int) -> dict[int, float]:
        node, ends = self._graph.nodes[number], defaultdict[int, float](float)
        for chance, change in node.ends:
            ends[change] += (1 - node.again) * chance
        for chance, to in node.onward:
            for change, then in self._forced_ends[to // 2].items() if to % 2 else ():
                ends[change] += (1 - node.again) * chance * then
        return ends

    def pass_for(self, need: int) -> Pass:
        count = bisect_left(self._totals, need, 1) if self._graph.is_rising else len(self._blocks)
        if count not in self._passes:
            self._passes[count] = self._pass_of_blocks(count)
        return self._passes[count]

    def _pass_of_blocks(self, count: int) -> Pass:
        nodes = self._graph.nodes
        end = self._starts[count] if count < len(self._blocks) else len(nodes)
        free, forced = [], []
        for slot in {to for node in nodes[:end] for _, to in node.onward if to // 2 >= end}:
            if slot % 2:
                ends = self._forced_ends[slot // 2]
                forced.append(
                    _Skipped(
                        slot, nodes[slot // 2].hold, 1 - sum(ends.values()), tuple(ends.items())
                    )
                )
            else:
                free.append((slot, nodes[slot // 2].hold))
        return partial(_run, self._blocks[:count][::-1], free, forced)


def _run(
    blocks: list[Pass],
    free: list[tuple[int, int]],
    forced: list[_Skipped],
    values: list[float],
    holds: Holds,
    ends: Ends,
) -> None:
    for slot, hold in free:
        values[slot] = holds[hold]
    for slot, hold, gets_to_hold, ways_to_end in forced:
        value = gets_to_hold * holds[hold]
        for change, chance in ways_to_end:
            value += chance * ends[change]
        values[slot] = value
    for block in blocks:
        block(values, holds, ends)


def _source(graph: Graph, numbers: range) -> str:
    lines, loaded = ["def block(values, holds, ends):"], set()

    def local(name: str, where: str) -> str:
        if name not in loaded:
            loaded.add(name)
            lines.append(f"{name} = {where}")
        return name

    for number in reversed(numbers):
        node, free, forced = graph.nodes[number], 2 * number, 2 * number + 1
        terms = defaultdict(list)  # equal chances share one multiplication
        for chance, change in node.ends:
            terms[chance].append(local(f"e{change}", f"ends[{change}]"))
        for chance, to in node.onward:
            terms[chance].append(local(f"v{to}", f"values[{to}]"))
        holding = f"holds[{node.hold}]"
        rolling = " + ".join(f"{chance!r}*({' + '.join(names)})" for chance, names in terms.items())
        lines.append(f"roll = {rolling or holding}")
        lines.append(f"values[{free}] = v{free} = roll if roll > {holding} else {holding}")
        loaded.add(f"v{free}")
        if number == 0 or forced in graph.slots_reached:
            again = f" + {node.again!r}*(v{free} - roll)" if node.again else ""
            lines.append(f"values[{forced}] = v{forced} = roll{again}")
            loaded.add(f"v{forced}")
    return "\n    ".join(lines)
