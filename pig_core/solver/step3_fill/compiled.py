"""The solver's inner loop: the worth of one turn under best play, as straight-line Python.

Walking the graph spends most of its time on bookkeeping. So the graph is written out once as
source, a few totals to a function, with the chances as constants. For Classic, total 17 becomes:

    roll = 0.1667*(bust + v18 + v19 + v20 + v21 + v22)
    v16 = roll if roll > holds[17] else holds[17]
"""

from collections.abc import Callable

from pig_core.solver.step2_draw.turns import Branches, Node
from pig_core.work import Work

# The chance to win from the start of a turn, given that chance after each way of ending it:
# holding each total, being wiped, and busting.
BestTurn = Callable[[list[float], float, float], float]
Graph = dict[Node, Branches]  # in order of rising total
Block = Callable[[list[float], list[float], float, float], None]
Slot = tuple[Node, bool]  # a node, and whether the player must roll there

_BRANCHES_PER_BLOCK = 60


def compile_turns(graph: Graph, target: int) -> Work[list[BestTurn]]:
    """Return a function for each banked score. Higher scores skip the totals that already win."""
    start = next(iter(graph))
    slots: dict[Slot, int] = {(start, True): 0}
    lowest_user = {(start, True): -1}  # the lowest total from which each slot is reached
    for node, branches in graph.items():
        for _, child, must_roll in branches.onward:
            slots.setdefault((child, must_roll), len(slots))
            lowest_user.setdefault((child, must_roll), node.total)
        yield 0.0
    endings = yield from _forced_endings(graph)

    blocks: list[Block] = []
    by_need: list[BestTurn] = []
    for nodes, top in _split(graph, target):
        namespace: dict[str, Block] = {}
        exec(_source(graph, nodes, slots, lowest_user), namespace)
        blocks.insert(0, namespace["block"])
        fringe = [
            (slots[node, True], *ending)
            for node, ending in endings.items()
            if lowest_user.get((node, True), top) < top <= node.total
        ]
        by_need += [_runner(tuple(blocks), fringe, len(slots))] * (top - len(by_need))
        yield 0.0
    return by_need[::-1]


def _runner(
    blocks: tuple[Block, ...], fringe: list[tuple[int, float, float, float]], size: int
) -> BestTurn:
    values = [1.0] * size  # above these blocks holding wins, and only the fringe may not hold

    def best_turn(holds: list[float], wipe: float, bust: float) -> float:
        for slot, wins, busts, wipes in fringe:
            values[slot] = wins + busts * bust + wipes * wipe
        for block in blocks:
            block(values, holds, bust, wipe)
        return values[0]

    return best_turn


def _split(graph: Graph, target: int) -> list[tuple[list[Node], int]]:
    """Group the nodes below the target by total, each with the total where the next begins."""
    groups: list[list[Node]] = [[]]
    size = 0
    for node, branches in graph.items():
        if node.total >= target:
            break
        if size >= _BRANCHES_PER_BLOCK and node.total > groups[-1][-1].total:
            groups.append([])
            size = 0
        groups[-1].append(node)
        size += len(branches.onward)
    return list(zip(groups, [group[0].total for group in groups[1:]] + [target], strict=True))


def _forced_endings(graph: Graph) -> Work[dict[Node, tuple[float, float, float]]]:
    """For a player who must roll but wins at the first hold: the chances to win, bust and wipe."""
    endings: dict[Node, tuple[float, float, float]] = {}
    for node, (bust, wipe, _, onward) in reversed(graph.items()):
        for chance, child, must_roll in onward:
            if must_roll and child in endings:
                bust += chance * endings[child][1]
                wipe += chance * endings[child][2]
        endings[node] = 1 - bust - wipe, bust, wipe
        yield 0.0
    return endings


def _source(
    graph: Graph, nodes: list[Node], slots: dict[Slot, int], lowest_user: dict[Slot, int]
) -> str:
    lines = ["def block(values, holds, bust, wipe):"]
    at_hand: set[Slot] = set()
    for node in reversed(nodes):
        bust, wipe, _, onward = graph[node]
        terms: dict[float, list[str]] = {}  # equal chances share one multiplication
        for chance, name in (bust, "bust"), (wipe, "wipe"):
            terms.setdefault(chance, []).append(name)
        for chance, child, must_roll in onward:
            slot = child, must_roll
            if slot not in at_hand:
                at_hand.add(slot)
                lines.append(f"v{slots[slot]} = values[{slots[slot]}]")
            terms.setdefault(chance, []).append(f"v{slots[slot]}")
        sums = (f"{chance!r}*({' + '.join(names)})" for chance, names in terms.items() if chance)
        lines.append(f"roll = {' + '.join(sums)}")
        hold = f"holds[{node.total}]"
        for must_roll, value in (True, "roll"), (False, f"roll if roll > {hold} else {hold}"):
            slot = node, must_roll
            if slot in slots:
                at_hand.add(slot)
                shared = f"values[{slots[slot]}] = " if lowest_user[slot] < nodes[0].total else ""
                lines.append(f"{shared}v{slots[slot]} = {value}")
    return "\n    ".join(lines)
