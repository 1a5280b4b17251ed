"""How a turn ends, once its choices are fixed."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from pig_core.odds.limits import NeverEnds
from pig_core.solver.step2_draw.graph import Graph

_LEFT_OVER = 1e-13
_MOST_PASSES = 20_000


class Spread(NamedTuple):
    """The chance of each way to end."""

    holds: dict[int, float]  # by the number of the node
    ends: dict[int, float]  # by place in `Graph.changes`; a pass is among the holds


def spread(graph: Graph, rolls_at: Callable[[int], object], starts_rolling: bool = False) -> Spread:
    """Let the chance flow from the start. `rolls_at` is asked only of nodes that it reaches."""
    holds, ends = defaultdict[int, float](float), defaultdict[int, float](float)
    here = [0.0] * (2 * len(graph.nodes))  # by slot
    here[1 if starts_rolling else 0] = 1.0
    for _ in range(_MOST_PASSES):
        for slot in range(0, len(here), 2):
            if not (here[slot] or here[slot + 1]):
                continue
            choosing, rolling = here[slot], here[slot + 1]
            here[slot] = here[slot + 1] = 0.0
            if choosing + rolling < 1e-15:  # long forced chains would only lengthen the lists
                continue
            number = slot // 2
            _, ways_to_end, onward, again, _ = graph.nodes[number]  # quicker than by name
            if not (ways_to_end or onward):  # a leaf
                holds[number] += choosing + rolling
                continue
            returning = rolling * again
            choosing, rolling = choosing + returning, rolling - returning
            if choosing and rolls_at(number):
                rolling += choosing
            elif choosing:
                holds[number] += choosing
            if rolling:
                for chance, change in ways_to_end:
                    ends[change] += rolling * chance
                for chance, to in onward:
                    here[to] += rolling * chance
        if not graph.loop_slots or sum(here) < _LEFT_OVER:
            return Spread(holds, ends)
    raise NeverEnds("a turn can go on for ever, or nearly")
