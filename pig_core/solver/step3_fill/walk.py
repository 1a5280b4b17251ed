"""The worth of a turn under best play, from the worth of each way in which it can end."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter, sub

from pig_core.odds.limits import NeverEnds
from pig_core.solver.step2_draw.graph import Graph

Holds = list[float] | dict[int, float]  # my chance to win after holding, by `Node.hold`
Ends = list[float]  # and after each of `Graph.changes`
Pass = Callable[[list[float], Holds, Ends], None]

_MOST_PASSES = 20_000


def walk_once(graph: Graph, values: list[float], holds: Holds, ends: Ends) -> None:
    """Fill in `values`, by slot, from the last node to the first."""
    slot = len(values)
    for _, ways_to_end, onward, again, hold in reversed(graph.nodes):
        slot -= 2
        holding = holds[hold]
        rolling = 0.0 if ways_to_end or onward else holding
        for chance, change in ways_to_end:
            rolling += chance * ends[change]
        for chance, to in onward:
            rolling += chance * values[to]
        values[slot] = best = rolling if rolling > holding else holding
        values[slot + 1] = rolling + again * (best - rolling)


def walk(graph: Graph, holds: Holds, ends: Ends) -> list[float]:
    """The value of every slot."""
    values = [0.5] * (2 * len(graph.nodes))
    until_settled(graph, partial(walk_once, graph), 1e-10, values, holds, ends)
    return values


def until_settled(
    graph: Graph, one_pass: Pass, tolerance: float, values: list[float], holds: Holds, ends: Ends
) -> None:
    """Where a roll can lead back to an earlier node, a pass uses that node's value from the last.

    The changes soon shrink by the same ratio at each pass, and then we can jump to where they lead.
    """
    slots = graph.loop_slots
    read = itemgetter(*slots, 1, 1)  # with the start twice, it always gives a tuple
    before, last_drift = read(values), 0.0
    for _ in range(_MOST_PASSES):
        one_pass(values, holds, ends)
        now = read(values)
        drift = sum(now) - sum(before)
        if not slots or (
            abs(drift) < tolerance * len(now) and max(map(abs, map(sub, now, before))) < tolerance
        ):
            return
        if last_drift and 0 < drift / last_drift < 0.999:
            ahead = drift / (last_drift - drift)
            for slot, new, old in zip(slots, now, before, strict=False):
                values[slot] = new + (new - old) * ahead
            now, drift = read(values), 0.0  # and measure the ratio afresh
        before, last_drift = now, drift
    raise NeverEnds("a turn can go on for ever, or nearly")
