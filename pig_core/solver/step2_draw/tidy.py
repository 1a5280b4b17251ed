"""Make a graph of the points that were found: put them in order, and merge those alike."""

from collections import Counter

from pig_core.odds.limits import NeverEnds
from pig_core.solver.step2_draw.explore import Branches, Exploration
from pig_core.solver.step2_draw.graph import Graph, Node, Point
from pig_core.work import Work

_RELIABLE = 1e-3  # from a less likely point, what was cut might show
_LEAF = Branches((), {})


def tidy(found: Exploration, kept: set[str], has_own_hold: bool) -> Work[Graph]:
    is_rising = True
    for point, branches in found.branches.items():
        is_rising &= all(to.total > point.total or to == point for to, _ in branches.onward)
        yield 0.0
    start, *rest = found.states
    by_total = [start, *sorted(rest, key=lambda point: point.total)]
    in_order = by_total if is_rising else (yield from _without_loops(found))
    same_as = {}
    if in_order and any(point.rolls > 0 or state.memory for point, state in found.states.items()):
        same_as = yield from _merge(in_order, found, kept)
    points = [point for point in in_order or by_total if point not in same_as]

    numbers = {point: number for number, point in enumerate(points)}
    numbers |= {point: numbers[other] for point, other in same_as.items()}
    nodes = []
    places = {0: 0}  # in this graph's changes, by number in `Rolls.changes`; `_node` adds to it
    for number, point in enumerate(points):
        # The usual hold is looked up by its total. A rule set's own is asked about each node.
        hold = min(point.total, found.bound)
        if has_own_hold and point.total:
            hold = number + 1
        nodes.append(_node(point, found, numbers, places, hold))
        yield 0.0
    reliable = {point: numbers[point] for point in found.branches if found.reach[point] > _RELIABLE}
    in_graph = [found.rolls.changes[number] for number in places]
    return Graph(nodes, found.bound, is_rising, in_graph, reliable)


def _without_loops(found: Exploration) -> Work[list[Point]]:
    """Each point before all that it leads to. Empty if there is no such order."""
    children = {}
    for point, branches in found.branches.items():
        children[point] = {child for child, _ in branches.onward} - {point}
        yield 0.0
    parents = Counter(child for each in children.values() for child in each)
    start = next(iter(found.states))
    ordered = [] if parents[start] else [start]
    for point in ordered:
        for child in sorted(children.get(point, ())):
            parents[child] -= 1
            if not parents[child]:
                ordered.append(child)
        yield 0.0
    return ordered if len(ordered) == len(found.states) else []


def _merge(in_order: list[Point], found: Exploration, kept: set[str]) -> Work[dict[Point, Point]]:
    """Points with the same total and the same future are one, whatever their count or memory.

    After "the first two rolls are safe", a third roll and a tenth are the same.
    """
    same_as: dict[Point, Point] = {}
    by_future: dict[object, Point] = {}
    for point in reversed(in_order[1:]):
        ends, onward = found.branches.get(point, _LEAF)
        next_points = [
            (None if to == point else same_as.get(to, to), must_roll, chance)
            for (to, must_roll), chance in onward.items()
        ]
        count = point.rolls if "rolls" in kept else None
        future = point.total, count, point.previous, ends, tuple(next_points)
        if by_future.setdefault(future, point) != point:
            same_as[point] = by_future[future]
        yield 0.0
    return same_as


def _node(
    point: Point, found: Exploration, numbers: dict[Point, int], places: dict[int, int], hold: int
) -> Node:
    """A roll that changes nothing is left out, as the player is just where they were."""
    ends, onward = found.branches.get(point, _LEAF)
    forced, free = onward.get((point, True), 0.0), onward.get((point, False), 0.0)
    rest = 1 - forced - free
    if rest < 1e-9:
        raise NeverEnds("a turn can go on for ever, or nearly")
    ways_to_end = [(chance / rest, places.setdefault(to, len(places))) for chance, to in ends]
    steps = [
        (chance / rest, 2 * numbers[to] + must_roll)
        for (to, must_roll), chance in onward.items()
        if to != point
    ]
    return Node(found.states[point], tuple(ways_to_end), tuple(steps), free / (1 - forced), hold)
