"""Find a graph that was drawn at other scores, and is right for these too.

A graph rests on the rule's answers. Those that depended on the scores are kept as a tree: each
answer leads to the next question, and at last to the graph.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from pig_core.solver.step1_ask.rolls import Answer, Rolls
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.graph import Graph
from pig_core.work import Work


@dataclass(slots=True)
class Tree:
    state: State | None = None  # the next to ask about
    by_answer: dict[Answer, "Tree"] = field(default_factory=dict)
    # The last that was added with all the answers so far. It may rest on later ones too.
    graph: Graph | None = None

    def find(self, rolls: Rolls, scores: Scores, below: float = inf) -> Work[Graph | None]:
        """With `below`, the questions must have been added in the order of their totals.

        The graph is then right only below that total, and only as far as its own bound.
        """
        branch: Tree | None = self
        while branch and branch.state and branch.state.total < below:
            question = branch.state + scores
            branch = branch.by_answer.get(rolls.find(question) or (yield from rolls.ask(question)))
        return branch.graph if branch else None

    def add(
        self, rolls: Rolls, scores: Scores, asked: Iterable[tuple[State, Answer]], graph: Graph
    ) -> None:
        branch, settled = self, set()
        for state, answer in asked:
            key = rolls.key(state + scores, answer)
            if key not in settled:
                settled.add(key)
                # The same answers always lead to the same next question.
                branch.state, branch.graph = state, graph
                branch = branch.by_answer.setdefault(answer, Tree())
        branch.graph = graph
