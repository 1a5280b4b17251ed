"""Draw a turn: follow it from its start, asking the engine about every state that can come up."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pig_core.asking import ask_strategy
from pig_core.game import Game, position_in
from pig_core.odds.limits import TooLarge, how_to_shorten
from pig_core.odds.stored import Layout
from pig_core.odds.transitions import (
    NEGLIGIBLE,
    SCORES,
    START,
    Moves,
    ScoreChange,
    State,
    Transitions,
    follow,
)
from pig_core.players import Strategy
from pig_core.rules import Faces, Variant
from pig_core.solver.batching import THROUGH_THE_ENGINE, BatchCaller
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import Edge, Node, TurnGraph

_LIKELY = 100 * NEGLIGIBLE
_FAIR_SAMPLE = 50_000  # calls, from which those still to come can be estimated

# Each is a chance, a state or else an array of cells, and how many times it counts.
_Ways = list[tuple[float, Any, Array | None]]


class LeadIsNotEnough(Exception):
    """The grid has only the lead, but a move turns out to depend on the scores themselves."""


@dataclass
class _Found:
    """What has been found out about one state, so far."""

    reached: Array
    likely: Array
    holds: Array
    rolls: Array
    hold: Array | None = None
    times: dict[tuple[State, float], Array] = field(default_factory=dict)  # by chance too
    ends: dict[tuple[Faces, float], Array] = field(default_factory=dict)


@dataclass
class GraphBuilder:
    variant: Variant
    turns: Transitions
    strategy: Strategy | None  # None leaves the choices open
    layout: Layout
    mine: Array
    theirs: Array
    seat: int
    round: int
    results: Array  # by cell: 1 if ending the turn there wins, 0 if it loses, and else neither
    asker: BatchCaller
    most_calls: float
    most_numbers: int

    def draw(self) -> TurnGraph:
        self.numbers = 0  # in the arrays that the turn keeps
        self._arrays: dict[tuple[object, bytes], Array] = {}
        self._changes: dict[ScoreChange, Array] = {}
        self._found: dict[State, _Found] = {}
        self.moves: dict[State, Moves] = {}  # from each state that was met
        self._highest_total, self._goes_on = 0, False  # whether any roll has led to a state
        self._rules = self.turns.rules_through(self._adapted)
        self._player = self.strategy and self._adapted(self.strategy)
        follow(START, np.ones(len(self.mine), np.float32), self._onward)
        return self._merged()

    def _adapted(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return self.asker.adapted(function, self.turns.recorder)

    def _onward(self, state: State, reach: Array) -> list[tuple[State, Array]]:
        reached = reach > NEGLIGIBLE
        if state not in self._found:
            self._meet(state)
        found = self._found[state]
        if (new := reached & ~found.reached).any():
            found.reached = self._kept(found.reached | new)
            found.likely = self._kept(found.likely | (reach > _LIKELY))
            self._ask_about_rolling(state, found, self._ask_about_holding(state, found, new))
        if not (reach := reach * (found.rolls & reached)).any():
            return []
        known = self.moves[state].known.items()
        shares = [(then, reach * chance) for then, chance in known if isinstance(then, State)]
        return shares + [(then, reach * chance * n) for (then, chance), n in found.times.items()]

    def _meet(self, state: State) -> None:
        none = self._kept(np.zeros(len(self.mine), bool))
        self._found[state] = _Found(none, none, none, none)
        self._highest_total = max(self._highest_total, state.total)
        self.moves[state] = moves = self.turns.moves(state, self.round)
        if self.layout.by_lead:
            ends = [then for then in [*moves.known, moves.hold] if isinstance(then, ScoreChange)]
            only_adds = all(end.keeps_mine and end.keeps_theirs for end in ends)
            if moves.unknown or not (moves.hold or state.must_roll) or not only_adds:
                raise LeadIsNotEnough
        self._require_time(to_come=len(moves.unknown) * THROUGH_THE_ENGINE)

    def _require_time(self, to_come: int = 0) -> None:
        """Refuse a turn that needs too many calls, as soon as that can be foreseen."""
        calls: float = self.asker.calls + to_come
        if calls > _FAIR_SAMPLE and (self._goes_on or self._highest_total):
            # The totals go on up to the top, and fewer and fewer pairs get that far.
            calls *= max(1, self.layout.top / max(1, self._highest_total) / 2)
        if calls <= self.most_calls:
            return
        advice = self.turns.advice_on("rolls") or self.turns.advice_on("round")
        if line := self.asker.plain_line:
            raise TooLarge(
                f"line {line} must be tried at each pair of scores in turn: there, only add and"
                f" compare the scores, and keep them out of say=, or else {self._shorter}"
            )
        if not advice and self.variant.dice > 1:
            advice = "use fewer dice or sides, or else "
        raise TooLarge(f"its functions have too many cases: {advice}{self._shorter}")

    @property
    def _shorter(self) -> str:
        return how_to_shorten(self.variant)

    def _ask_about_holding(self, state: State, found: _Found, new: Array) -> Array:
        """Returns those of the new pairs at which the player may roll."""
        if state.must_roll:
            return new
        if change := self.moves[state].hold:
            found.hold = self._cells_after(change)
        else:
            cells = self._nowhere() if found.hold is None else found.hold.copy()
            for places, scores in self._ask(lambda game: self.turns.play(game, ()), state, new):
                cells[places] = self.layout.cell(*scores)
            found.hold = self._kept(cells)
        result = self.results.take(found.hold)
        rolls: Array = new & (result != 1)
        if state != START and not self.strategy:  # more points would be worth no more
            rolls &= ~self.layout.is_at_the_top(found.hold)
        if self.strategy:  # which is not asked when holding would win or lose at once
            for places, answer in self._ask(self._ask_the_strategy, state, rolls & (result != 0)):
                rolls[places] = answer
        found.holds = self._kept(found.holds | (new & ~rolls if self.strategy else new))
        return rolls

    def _ask_about_rolling(self, state: State, found: _Found, new: Array) -> None:
        if not new.any():
            return
        found.rolls = self._kept(found.rolls | new)
        times = defaultdict(
            lambda: np.zeros(len(new), np.float32),
            {key: n.copy() for key, n in found.times.items()},
        )
        for faces, chance in self.moves[state].unknown:
            cells = found.ends[faces, chance].copy() if (faces, chance) in found.ends else None
            for places, then in self._ask(lambda game: self.turns.play(game, faces), state, new):  # noqa: B023
                if isinstance(then, State):
                    times[then, chance][places] += 1
                    self._goes_on = True
                else:
                    cells = self._nowhere() if cells is None else cells
                    cells[places] = self.layout.cell(*then)
            if cells is not None:
                found.ends[faces, chance] = self._kept(cells)
        found.times = {key: self._kept(each) for key, each in times.items()}

    def _ask_the_strategy(self, game: Game) -> bool:
        assert self._player
        return ask_strategy(self._player, replace(position_in(game), variant=self.variant))

    def _ask(self, question: Callable[[Game], Any], state: State, where: Array) -> Any:
        def at(mine: Any, theirs: Any) -> Any:
            return question(
                self.turns.game_at(self._rules, state, mine, theirs, self.seat, self.round)
            )

        for case in self.asker.each_case(at, self.mine, self.theirs, np.flatnonzero(where)):
            self.turns.require_up_to_date()
            if self.layout.by_lead and self.turns.recorder.read & SCORES:
                raise LeadIsNotEnough
            self._require_time()
            yield case

    def _cells_after(self, change: ScoreChange) -> Array:
        if change not in self._changes:
            top = 4 * self.layout.top  # any more comes to the same, and might overflow
            small = ScoreChange(*(max(-top, min(top, each)) for each in change))
            cells = self.layout.cell(*small.apply(self.mine, self.theirs))
            self._changes[change] = self._kept(cells.astype(np.intp))
        return self._changes[change]

    def _nowhere(self) -> Array:
        """A table has one cell more than its layout, which is worth nothing."""
        return np.full(len(self.mine), self.layout.size, np.intp)

    def _kept(self, array: Array) -> Array:
        """Equal arrays are kept once, so `id` tells them apart."""
        key = array.dtype, array.tobytes()
        if key not in self._arrays:
            self._arrays[key] = np.frombuffer(key[1], array.dtype)
            self.numbers += array.nbytes // 8
            if self.numbers > self.most_numbers:
                raise TooLarge(f"its turns differ in too many ways: {self._shorter}")
        return self._arrays[key]

    def _merged(self) -> TurnGraph:
        """States with the same future become one node."""
        first_with: dict[object, State] = {}  # by future
        same_as: dict[State, State] = {}
        ways = {state: self._ways_from(state) for state in self._found}
        for state in _last_first(ways):
            found = self._found[state]
            future = sorted(
                (chance, str(same_as.get(then, then) if type(then) is State else id(then)), id(n))
                for chance, then, n in ways[state]
            )
            key = state.total, state == START, id(found.hold), id(found.rolls), *future
            first = self._found[same_as.setdefault(state, first_with.setdefault(key, state))]
            first.holds = self._kept(first.holds | found.holds)
            first.likely = self._kept(first.likely | found.likely)
        numbers = {state: number for number, state in enumerate(first_with.values())}
        ends: dict[int, tuple[int, Array]] = {}
        nodes = []
        for state in numbers:
            found, by_chance = self._found[state], defaultdict(list)
            size = np.flatnonzero(found.rolls).max(initial=-1) + 1
            for chance, then, times in ways[state]:
                if type(then) is State:
                    number = numbers[same_as[then]]
                else:
                    number = ends.setdefault(id(then), (len(numbers) + len(ends), then))[0]
                by_chance[chance].append(Edge(number, None if times is None else times[:size]))
            rolls, hold = found.rolls[:size], found.hold if found.holds.any() else None
            nodes.append(Node(state.total, hold, found.holds, rolls, found.likely, by_chance))
        return TurnGraph(nodes, [cells for _, cells in ends.values()], self.strategy is not None)

    def _ways_from(self, state: State) -> _Ways:
        found, known = self._found[state], self.moves[state].known
        if not found.rolls.any():
            return []
        ways: _Ways = [
            (chance, then if isinstance(then, State) else self._cells_after(then), None)
            for then, chance in known.items()
            if then != state
        ]
        for (then, chance), times in found.times.items():
            ways.append((chance, then, None if (times[found.rolls] == 1).all() else times))
        ways += [(chance, cells, None) for (_, chance), cells in found.ends.items()]
        # A roll that changes nothing is only rolled again, so the others share its chance.
        rest = 1 - known.get(state, 0)
        return [(chance / rest, then, times) for chance, then, times in ways]


def _last_first(ways: dict[State, _Ways]) -> list[State]:
    """Each state after those that it leads to, as far as loops allow."""
    order, seen, path = [], {START}, [START]
    while path:
        new = [then for _, then, _ in ways[path[-1]] if type(then) is State and then not in seen]
        if new:
            path.append(max(new))
            seen.add(path[-1])
        else:
            order.append(path.pop())
    return order
