"""Find the points of a turn, by following every roll from its start."""

from heapq import heappop, heappush
from typing import NamedTuple

from pig_core.odds.limits import Limits, NeverEnds, TooLarge
from pig_core.solver.step1_ask.rolls import ABOUT_SCORES, Answer, Rolls
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.graph import Point
from pig_core.work import Work

NEGLIGIBLE = 1e-12  # a turn can go on for ever, so what is less likely than this is cut
_LONGEST_CHAIN = 2000  # rolls, beyond those that it takes to reach the bound


class Branches(NamedTuple):
    ends: tuple[tuple[float, int], ...]
    onward: dict[tuple[Point, bool], float]  # the chance of each next point, and must_roll


def point_of(state: State, row: int, told_apart: set[str], kept: set[str]) -> Point:
    """The rule's own reads show in its row. `kept` has what a strategy or a hold reads."""
    counted = "rolls" in (told_apart if row >= 0 else kept)
    previous = state.previous if "previous" in kept and state.previous else ()
    return Point(state.rolls if counted else -1, state.total, row, previous)


class Exploration:
    def __init__(
        self, rolls: Rolls, kept: set[str], limits: Limits, scores: Scores, bound: int
    ) -> None:
        self.bound = bound
        self.states: dict[Point, State] = {}  # of every point that was met, the start first
        self.branches: dict[Point, Branches] = {}  # of those that are not leaves
        self.reach: dict[Point, float] = {}  # 1 for a point that is kept however unlikely it is
        # The answers that depended on the scores, in the order in which they were first needed.
        self.about_scores: dict[State, Answer] = {}
        self.size = 0
        self.rolls, self._kept, self._limits, self._scores = rolls, kept, limits, scores
        self._last_call = rolls.calls + limits.calls

    def run(self, first: State) -> Work[None]:
        """Let the chance of a player who always rolls flow along, until too little is left."""
        question = first + self._scores
        start = self._point(first, self.rolls.find(question) or (yield from self._ask(question)))
        waiting, flowing, depth = [start], {start: 1.0}, {start: 0}
        for _ in range(2 * self._limits.branches):
            if not waiting:
                return
            point = heappop(waiting)
            flow, is_new = flowing.pop(point), point not in self.branches
            if self._is_always_kept(point, depth[point], start):
                flow = 1.0 if is_new else 0.0
            self.reach[point] = self.reach.get(point, 0.0) + flow
            if self.reach[point] < NEGLIGIBLE or flow < NEGLIGIBLE / 1000:
                continue
            if depth[point] > self.bound + _LONGEST_CHAIN:
                break
            if is_new:
                self.branches[point] = yield from self._branches(point)
                flow = self.reach[point]
            for (child, _), chance in self.branches[point].onward.items():
                if child.row >= 0:
                    if child not in flowing:
                        heappush(waiting, child)
                    flowing[child] = flowing.get(child, 0.0) + flow * chance
                    depth.setdefault(child, depth[point] + 1)
            yield 0.0
        raise NeverEnds("a turn can go on for ever, or nearly")

    def _is_always_kept(self, point: Point, depth: int, start: Point) -> bool:
        """Below the bound there are only so many points, unless a count or a memory runs on."""
        may_run_on = point.rolls > 0 or self.states[point].memory != 0
        return point.total < self.bound and (not may_run_on or depth <= point.total - start.total)

    def _branches(self, point: Point) -> Work[Branches]:
        rolls, scores = self.rolls, self._scores
        row, count = rolls.rows[point.row], self.states[point].rolls + 1
        onward: dict[tuple[Point, bool], float] = {}
        for number, (chance, points, must_roll, memory, faces) in enumerate(row.gains, 1):
            state = State(faces, max(0, point.total + points), count, memory)
            if state.total >= self.bound and not must_roll:
                child = self._point(state, None)
            else:
                question = state + scores
                child = self._point(state, rolls.find(question) or (yield from self._ask(question)))
            onward[child, must_roll] = onward.get((child, must_roll), 0.0) + chance
            if number % 64 == 0:
                yield 0.0
        self.size += len(onward) + len(row.ends)
        if self.size > self._limits.branches:
            raise TooLarge("a turn can go too many ways")
        return Branches(row.ends, onward)

    def _ask(self, question: tuple[object, ...]) -> Work[Answer]:
        if self.rolls.calls > self._last_call:
            raise TooLarge("the rule has too many cases")
        return self.rolls.ask(question)

    def _point(self, state: State, answer: Answer | None) -> Point:
        if answer and not answer.read.isdisjoint(ABOUT_SCORES):
            self.about_scores[state] = answer
        point = point_of(state, answer.row if answer else -1, self.rolls.told_apart, self._kept)
        self.states.setdefault(point, state)
        return point
