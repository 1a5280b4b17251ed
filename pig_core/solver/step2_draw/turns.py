"""The graph of a turn at any scores, each drawn only once.

A rule that reads no score has one graph for the whole game. Otherwise, scores at which the rule
gives the same answers share one.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pig_core.odds.limits import Limits
from pig_core.rules import Variant
from pig_core.solver.step1_ask.holds import Holds
from pig_core.solver.step1_ask.rolls import Answer, Rolls, Row
from pig_core.solver.step1_ask.terms import Change, NotToldApart, Scores, State
from pig_core.solver.step2_draw.explore import Exploration, point_of
from pig_core.solver.step2_draw.graph import Graph
from pig_core.solver.step2_draw.tidy import tidy
from pig_core.solver.step2_draw.tree import Tree
from pig_core.work import T, Work

START = State()


class Turn(NamedTuple):
    graph: Graph
    scores: Scores
    changes: list[Change]  # the graph's, as far as this turn can come to them
    own_holds: list[tuple[int, int]] | None  # both scores after `on_hold`, for each node

    def after_holding(self, number: int) -> tuple[int, int]:
        if self.own_holds:
            return self.own_holds[number]
        return self.scores.mine + self.graph.nodes[number].state.total, self.scores.theirs


class Turns:
    def __init__(
        self, variant: Variant, target: int, limits: Limits, kept: Iterable[str] = ()
    ) -> None:
        """`kept` may name "previous" and "rolls", to tell them apart even if the rule does not."""
        self.variant, self.target, self.limits, self.kept = variant, target, limits, set(kept)
        self.rolls = Rolls(variant, target, limits, set(kept))
        self.holds = Holds(variant, target, self.kept)
        self.is_usual = not (variant.on_hold or variant.ending)  # in its hold and its ending
        self.shared: Graph | None = None  # one that serves at any scores, and any lower bound
        self.size = 0  # of all graphs so far
        # A graph that does not only climb is right for its own bound alone. Once there is one in
        # `_climbs`, that tree is no longer read.
        self._all_climb = True
        self._forget()

    def at(self, scores: Scores, bound: int, state: State = START) -> Work[Turn]:
        """From this state, as far as a total of `bound`."""
        return self._retrying(lambda: self._turn(scores, bound, state))

    def until_won(self, scores: Scores) -> Work[Turn]:
        """For a game that `is_usual`, and a player who holds as soon as that wins.

        What lies beyond is then never used. So the graph may be a longer one, from lower scores.
        """
        return self._retrying(lambda: self._turn_until_won(scores))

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
                self._forget()

    def _forget(self) -> None:
        # For `at`: a tree for each bound, and the graphs that were found in them.
        self._trees: dict[int, Tree] = {}
        self._found: dict[tuple[Scores, int], Graph] = {}
        # For `until_won`: one tree for all bounds, with its questions in the order of their totals.
        self._climbs = Tree()
        self._found_climbs: dict[Scores, Graph] = {}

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
            return Turn(graph, scores, graph.changes, None)
        own_holds = yield from self.holds.ask([node.state for node in graph.nodes], scores)
        return Turn(graph, scores, graph.changes, own_holds)

    def _turn_until_won(self, scores: Scores) -> Work[Turn]:
        need = self.target - scores.mine
        if self.shared or not self._all_climb:
            return (yield from self._turn(scores, need, START))
        graph = self._found_climbs.get(scores) or (yield from self._find_climb(scores, need))
        changes = graph.changes_below(need) if graph.only_climbs else graph.changes
        return Turn(graph, scores, changes, None)

    def _find(self, scores: Scores, bound: int) -> Work[Graph]:
        self.rolls.forget_these_scores()
        tree = self._trees.setdefault(bound, Tree())
        graph = yield from tree.find(self.rolls, scores)
        if not graph:
            graph, found = yield from self._draw(scores, bound, START)
            self.size += found.size
            tree.add(self.rolls, scores, found.about_scores.items(), graph)
        if tree.state:  # finding it again would mean asking again
            self._found[scores, bound] = graph
        elif graph.is_rising and not self.variant.on_hold:
            self.shared = graph
        return graph

    def _find_climb(self, scores: Scores, need: int) -> Work[Graph]:
        self.rolls.forget_these_scores()
        graph = yield from self._climbs.find(self.rolls, scores, below=need)
        if not graph or graph.bound < need:
            graph, found = yield from self._draw(scores, need, START)
            self.size += found.size
            self._all_climb = graph.only_climbs
            by_total = sorted(found.about_scores.items(), key=lambda asked: asked[0].total)
            self._climbs.add(self.rolls, scores, by_total, graph)
        self._found_climbs[scores] = graph
        return graph

    def _draw(self, scores: Scores, bound: int, state: State) -> Work[tuple[Graph, Exploration]]:
        found = Exploration(self.rolls, self.kept, self.limits, scores, bound)
        yield from found.run(state)
        graph = yield from tidy(found, self.kept, has_own_hold=self.variant.on_hold is not None)
        return graph, found
