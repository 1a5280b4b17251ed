"""Everything that can happen in one turn, as a graph.

A rule that reads no score has one graph for the whole game. Otherwise each pair of scores has its
own, and pairs at which the rule gives the same answers share one.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple

from pig_core.rules import Faces, Variant
from pig_core.solver.limits import Limits, NeverEnds, TooLarge
from pig_core.solver.step1_ask.rolls import SCORES, Answer, Question, Rows, Shift, State, Untracked
from pig_core.work import T, Work

NEGLIGIBLE = 1e-12  # a turn can go on for ever; what is less likely than this is cut
_FAINT = 1e-3  # from a less likely node, what was cut might show
_LONGEST_CHAIN = 2000  # rolls, beyond those that it takes to reach the target
START: State = None, 0, 0, 0


class Node(NamedTuple):
    """A point in a turn. States that the rule treats alike share a row, and so a node."""

    rolls: int  # -1 where they are not being counted
    total: int
    row: int
    faces: Faces = ()  # the previous roll, where a strategy tells them apart


class Branches(NamedTuple):
    bust: float
    wipe: float
    ends: tuple[tuple[float, Shift], ...]
    onward: list[tuple[float, Node, bool]]  # chance, where to, must_roll


@dataclass(eq=False)
class Graph:
    """The start comes first. At a node that is named but not listed, the player holds."""

    nodes: dict[Node, Branches] = field(default_factory=dict)
    states: dict[Node, State] = field(default_factory=dict)  # one that leads to each node
    faint: set[Node] = field(default_factory=set)
    rising: bool = True  # every roll that keeps the turn adds points; nodes are by total
    size: int = 0  # in branches
    plans: dict[int, Any] = field(default_factory=dict)  # by banked score; see plan.py


_Trail = dict[object, tuple[State, Answer]]  # the questions that hung on the scores, in order
_Tree = dict[object, "tuple[State, _Tree] | Graph"]  # each answer leads to a question or a graph


class Turn:
    def __init__(
        self,
        variant: Variant,
        target: int,
        limits: Limits,
        keep: Iterable[str] = (),
        horizon: int | None = None,
    ) -> None:
        """`keep` may name "previous" and "rolls", to tell them apart even if the rule does not."""
        self.variant, self.target, self.limits, self.keep = variant, target, limits, set(keep)
        self.rows = Rows(variant, target, limits, set(keep), min(target, horizon or target))
        self.shared: Graph | None = None  # the one graph, if no score is read
        self.size = 0  # of all graphs so far
        self._horizon = horizon or target
        self._tree: _Tree = {}
        self._at: dict[tuple[int, int], Graph] = {}

    def graph(self, mine: int, theirs: int) -> Work[Graph]:
        """From the start of the turn, until holding would win."""
        if not self._at:
            self._at[0, 0] = yield from self._retrying(lambda: self._find(0, 0))
            if all(isinstance(entry, Graph) for entry in self._tree.values()):
                self.shared = self._at[0, 0]
        if not self.shared and (mine, theirs) not in self._at:
            self._at[mine, theirs] = yield from self._retrying(lambda: self._find(mine, theirs))
        return self.shared or self._at[mine, theirs]

    def graph_from(self, state: State, mine: int, theirs: int) -> Work[Graph]:
        """For a state that the usual graph leaves out, such as rolling on with enough to win."""
        bound = min(self.target - mine, state[1] + self._horizon)
        return self._retrying(lambda: self._build(state, mine, theirs, bound, {}))

    def node(self, state: State, mine: int, theirs: int) -> Work[Node]:
        answer = yield from self._retrying(lambda: self._answer((*state, mine, theirs)))
        return self._node(state, answer)

    def _retrying(self, job: Callable[[], Work[T]]) -> Work[T]:
        while True:
            try:
                return (yield from job())
            except Untracked:
                self._tree = {}

    def _answer(self, question: Question) -> Work[Answer]:
        return self.rows.find(question) or (yield from self.rows.ask(question))

    def _node(self, state: State, answer: Answer) -> Node:
        rolls = state[2] if "rolls" in self.rows.tracked else -1
        return Node(
            rolls, state[1], answer.row, (state[0] or ()) if "previous" in self.keep else ()
        )

    def _find(self, mine: int, theirs: int) -> Work[Graph]:
        rows, bound = self.rows, min(self.target - mine, self._horizon)
        rows.leave_these_scores()
        entry = self._tree.get(bound)
        while isinstance(entry, tuple):
            question = *entry[0], mine, theirs
            entry = entry[1].get(rows.find(question) or (yield from rows.ask(question)))
        if entry:
            return entry
        trail: _Trail = {}
        graph = yield from self._build(START, mine, theirs, bound, trail)
        self.size += graph.size
        tree = self._tree
        key: object = bound
        for state, answer in trail.values():
            branch = tree.setdefault(key, (state, {}))
            assert isinstance(branch, tuple)  # the same answers lead to the same next question
            tree, key = branch[1], answer
        tree[key] = graph
        return graph

    def _build(
        self, state: State, mine: int, theirs: int, bound: int, trail: _Trail
    ) -> Work[Graph]:
        graph, rows, limits = Graph(), self.rows, self.limits
        last_call = rows.calls + limits.calls

        def note(state: State, answer: Answer) -> Node:
            if not answer.read.isdisjoint(SCORES):
                trail.setdefault(rows.key((*state, mine, theirs), answer), (state, answer))
            return self._node(state, answer)

        def expand(node: Node) -> Work[Branches]:
            row, rolls = rows.rows[node.row], graph.states[node][2] + 1
            onward: dict[tuple[Node, bool], float] = {}
            for count, (chance, points, must_roll, memory, faces) in enumerate(row.gains):
                graph.rising &= points > 0
                state = faces, max(0, node.total + points), rolls, memory
                if state[1] >= bound and not must_roll:  # the rule need not be asked
                    child = Node(-1, state[1], -1)
                else:
                    question = *state, mine, theirs
                    child = note(state, rows.find(question) or (yield from rows.ask(question)))
                    graph.states.setdefault(child, state)
                    if rows.calls > last_call:
                        raise TooLarge("the rule has too many cases")
                onward[child, must_roll] = onward.get((child, must_roll), 0.0) + chance
                if count % 64 == 63:
                    yield 0.0
            graph.size += len(onward) + len(row.ends)
            if graph.size > limits.branches:
                raise TooLarge("a turn can go too many ways")
            return Branches(row.bust, row.wipe, row.ends, [(p, *to) for to, p in onward.items()])

        start = note(state, (yield from self._answer((*state, mine, theirs))))
        graph.states[start] = state
        # Nodes on a plain climb to the target are all kept. Others are kept if they are likely
        # enough for a player who always rolls, which is found by letting that chance flow along.
        waiting, flowing, reach, depth = [start], {start: 1.0}, {start: 0.0}, {start: 0}
        for _ in range(2 * limits.branches):
            if not waiting:
                break
            node = heappop(waiting)
            flow, is_new = flowing.pop(node), node not in graph.nodes
            endless = node.rolls > 0 or graph.states[node][3]
            if node.total < bound and (not endless or depth[node] <= node.total - start.total):
                flow = float(is_new)
            reach[node] = reach.get(node, 0.0) + flow
            if reach[node] < NEGLIGIBLE or flow < NEGLIGIBLE / 1000:
                continue
            if depth[node] > bound + _LONGEST_CHAIN:
                break
            if is_new:
                graph.nodes[node], flow = (yield from expand(node)), reach[node]
            for chance, child, _must_roll in graph.nodes[node].onward:
                if child.row >= 0:
                    if child not in flowing:
                        heappush(waiting, child)
                    flowing[child] = flowing.get(child, 0.0) + flow * chance
                    depth.setdefault(child, depth[node] + 1)
            yield 0.0
        if waiting or depth[node] > bound + _LONGEST_CHAIN:
            raise NeverEnds("a turn can go on for ever, or nearly")
        graph.faint = {node for node in graph.nodes if reach[node] < _FAINT}
        if graph.rising:
            graph.nodes = dict(sorted(graph.nodes.items(), key=lambda item: item[0].total))
        return graph
