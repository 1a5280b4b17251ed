"""The graph of a turn at any scores, each drawn only once.

A rule that reads no score has one graph for the whole game. Otherwise, scores at which the rule
gives the same answers share one. To find it without drawing it again, the questions that depended
on the scores are kept as a tree: each answer leads to the next question, and at last to a graph.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pig_core.rules import Variant
from pig_core.solver.limits import Limits
from pig_core.solver.step1_ask.holds import Holds
from pig_core.solver.step1_ask.rolls import Answer, Rolls, Row
from pig_core.solver.step1_ask.terms import NotToldApart, Scores, State
from pig_core.solver.step2_draw.explore import Exploration, point_of
from pig_core.solver.step2_draw.graph import Graph
from pig_core.solver.step2_draw.tidy import tidy
from pig_core.work import T, Work

START = State()


class Turn(NamedTuple):
    graph: Graph
    scores: Scores
    own_holds: list[tuple[int, int]] | None  # both scores after `on_hold`, for each node

    def after_holding(self, number: int) -> tuple[int, int]:
        if self.own_holds:
            return self.own_holds[number]
        return self.scores.mine + self.graph.nodes[number].state.total, self.scores.theirs


@dataclass
class _Branch:
    state: State | None = None  # the next to ask about
    by_answer: dict[Answer, "_Branch"] = field(default_factory=dict)
    graph: Graph | None = None


class Turns:
    def __init__(
        self, variant: Variant, target: int, limits: Limits, kept: Iterable[str] = ()
    ) -> None:
        """`kept` may name "previous" and "rolls", to tell them apart even if the rule does not."""
        self.variant, self.target, self.limits, self.kept = variant, target, limits, set(kept)
        self.rolls = Rolls(variant, target, limits, set(kept))
        self.holds = Holds(variant, target, self.kept)
        self.shared: Graph | None = None  # one that serves at any scores, and any lower bound
        self.size = 0  # of all graphs so far
        self._trees: dict[int, _Branch] = {}  # by bound
        self._found: dict[tuple[Scores, int], Graph] = {}

    def at(self, scores: Scores, bound: int, state: State = START) -> Work[Turn]:
        """From this state, as far as a total of `bound`."""
        return self._retrying(lambda: self._turn(scores, bound, state))

    def row(self, state: State, scores: Scores) -> Work[Row]:
        return self.rolls.rows[(yield from self._retrying(lambda: self._answer(state, scores))).row]

    def node_of(self, state: State, turn: Turn) -> Work[int | None]:
        """Its number in this turn's graph, if it is there."""
        answer = yield from self._retrying(lambda: self._answer(state, turn.scores))
        return turn.graph.numbers.get(point_of(state, answer.row, self.rolls.told_apart, self.kept))

    def _retrying(self, job: Callable[[], Work[T]]) -> Work[T]:
        while True:
            try:
                return (yield from job())
            except NotToldApart:
                self.rolls.told_apart |= self.kept
                self.rolls.forget()
                self._trees, self._found = {}, {}

    def _answer(self, state: State, scores: Scores) -> Work[Answer]:
        return self.rolls.find(state + scores) or (yield from self.rolls.ask(state + scores))

    def _turn(self, scores: Scores, bound: int, state: State) -> Work[Turn]:
        if state != START:
            graph, _ = yield from self._draw(scores, bound, state)
        elif self.shared and bound <= self.shared.bound:
            graph = self.shared
        else:
            graph = self._found.get((scores, bound)) or (yield from self._find(scores, bound))
        if not self.variant.on_hold:
            return Turn(graph, scores, None)
        own_holds = yield from self.holds.ask([node.state for node in graph.nodes], scores)
        return Turn(graph, scores, own_holds)

    def _find(self, scores: Scores, bound: int) -> Work[Graph]:
        rolls = self.rolls
        rolls.forget_these_scores()
        root = self._trees.setdefault(bound, _Branch())
        branch: _Branch | None = root
        while branch and branch.state:
            question = branch.state + scores
            branch = branch.by_answer.get(rolls.find(question) or (yield from rolls.ask(question)))
        graph = branch.graph if branch else None
        if not graph:
            graph, found = yield from self._draw(scores, bound, START)
            self.size += found.size
            self._add_to_tree(root, found, graph)
        if not root.graph:  # finding it again would mean asking again
            self._found[scores, bound] = graph
        elif graph.is_rising and not self.variant.on_hold:
            self.shared = graph
        return graph

    def _add_to_tree(self, branch: _Branch, found: Exploration, graph: Graph) -> None:
        for state, answer in found.about_scores.values():
            branch.state = state  # the same answers always lead to the same next question
            branch = branch.by_answer.setdefault(answer, _Branch())
        branch.graph = graph

    def _draw(self, scores: Scores, bound: int, state: State) -> Work[tuple[Graph, Exploration]]:
        found = Exploration(self.rolls, self.kept, self.limits, scores, bound)
        yield from found.run(state)
        graph = yield from tidy(found, self.kept, has_own_hold=self.variant.on_hold is not None)
        return graph, found
