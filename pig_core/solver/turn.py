"""Everything that can happen in one turn, found by asking the rule.

A rule can't see the scores, so one graph serves every turn of the game.
"""

from heapq import heappop, heappush
from typing import NamedTuple

from pig_core.rules import BUST, WIPE, Faces, Outcome, Roll, Variant
from pig_core.solver.work import Limits, Unsolvable, Work, require_known
from pig_core.watched import Watcher

NEGLIGIBLE = 1e-12  # forced rolls can go on for ever; chains less likely than this are cut
_ANY = "any"


class Row(NamedTuple):
    """What one roll can do, as chances."""

    bust: float
    wipe: float
    gains: tuple[tuple[float, int, bool, Faces], ...]  # chance, points, must_roll, faces


class Node(NamedTuple):
    """A point in a turn. Previous rolls that the rule treats alike share a row."""

    total: int
    row: int
    faces: Faces | None = None  # the previous roll, where they are being told apart


class Branches(NamedTuple):
    bust: float
    wipe: float
    onward: list[tuple[float, Node, bool]]  # chance, where to, must_roll


# In order of rising total. A node that is named but not listed is past the target: a win.
Graph = dict[Node, Branches]


class Turn:
    """A rule's answers, each asked for once."""

    def __init__(self, variant: Variant, keep_faces: bool = False) -> None:
        self.variant = variant
        self.rows: list[Row] = []
        self.keep_faces = keep_faces
        self.examples: dict[Node, Faces | None] = {}  # one previous roll that leads to each node
        self._rule = Watcher(variant.judge)
        self._calls_left = 0
        self._numbers: dict[Row, int] = {}
        self._known: dict[tuple[object, object], int] = {}

    def node(self, previous: Faces | None, total: int) -> Work[Node]:
        for key in (_ANY, _ANY), (previous, _ANY), (_ANY, total), (previous, total):
            if key in self._known:
                row = self._known[key]
                break
        else:
            row = yield from self._tabulate(previous, total)
        node = Node(total, row, previous if self.keep_faces else None)
        self.examples.setdefault(node, previous)
        return node

    def graph(self, start: Node, target: int, limits: Limits) -> Work[Graph]:
        """Follow every roll from `start` until holding would win from any score."""
        graph: Graph = {}
        self._calls_left, branches_left = limits.calls, limits.branches
        waiting, reach = [start], {start: 1.0}
        while waiting:
            node = heappop(waiting)
            likelihood = 1.0 if node.total < target else reach[node]
            if likelihood < NEGLIGIBLE:
                continue
            row = self.rows[node.row]
            onward: dict[tuple[Node, bool], float] = {}
            for chance, points, must_roll, faces in row.gains:
                child = yield from self.node(faces, node.total + points)
                onward[child, must_roll] = onward.get((child, must_roll), 0.0) + chance
                if self._calls_left < 0:
                    raise Unsolvable("the rule has too many cases")
                if child.total < target or must_roll:
                    if child not in reach:
                        heappush(waiting, child)
                    reach[child] = reach.get(child, 0.0) + likelihood * chance
                yield 0.0
            graph[node] = Branches(row.bust, row.wipe, [(p, *to) for to, p in onward.items()])
            branches_left -= len(onward)
            if branches_left < 0:
                raise Unsolvable("a turn can go too many ways")
        return graph

    def _tabulate(self, previous: Faces | None, total: int) -> Work[int]:
        variant = self.variant
        rolls = variant.sides**variant.dice
        self._calls_left -= rolls
        read: set[str] = set()
        falls: dict[Outcome, list[Faces]] = {BUST: [], WIPE: []}
        for faces in variant.all_faces():
            try:
                outcome = self._rule.ask(Roll(faces, previous, total))
            finally:
                require_known(self._rule.read, {"faces", "previous", "turn_total"}, "roll")
            read |= self._rule.read - {"faces"}
            falls.setdefault(outcome, []).append(faces)
            yield 0.0
        bust, wipe = len(falls.pop(BUST)) / rolls, len(falls.pop(WIPE)) / rolls
        gains = []
        for outcome, ways in falls.items():
            gain = outcome.points, outcome.must_roll
            if not outcome.points or outcome != Outcome(*gain):
                raise Unsolvable("it returns a kind of outcome that the solver does not know")
            if read or self.keep_faces:
                gains += [(1 / rolls, *gain, faces) for faces in ways]
            else:  # the rule never looks back, so any of these faces stands for them all
                gains.append((len(ways) / rolls, *gain, ways[0]))
        row = Row(bust, wipe, tuple(gains))
        number = self._numbers.setdefault(row, len(self.rows))
        if number == len(self.rows):
            self.rows.append(row)
        # A pure function can't depend on what it never read.
        key = previous if "previous" in read else _ANY, total if "turn_total" in read else _ANY
        self._known[key] = number
        return number
