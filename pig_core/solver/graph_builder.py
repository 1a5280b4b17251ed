"""Build the graph of a turn, by following it from its start through every state that can come up.

Most moves do the same at any scores, and `Transitions` knows those already. For the others, and for
a strategy's choices, the builder asks about all of its pairs of scores through a `BatchCaller`.
Each array here has an entry for each of those pairs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from pig_core.asking import ask_strategy
from pig_core.game import Game, position_in
from pig_core.odds.limits import TooLarge, how_to_shorten
from pig_core.odds.states import NEGLIGIBLE, START, State, follow_turn
from pig_core.odds.transitions import SCORES, Moves, ScoreChange, Transitions
from pig_core.players import Strategy
from pig_core.rules import Faces
from pig_core.solver.batching import ENGINE_CALL, BatchCaller
from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import Edge, Node, TurnGraph

_LIKELY = 100 * NEGLIGIBLE
_FAIR_SAMPLE = 50_000  # after this many calls, the number still to come can be estimated

# Each edge has a chance, a state or else an array of cells, and how many rolls lead there.
_Edges = list[tuple[float, Any, Array | None]]


class LeadIsNotEnough(Exception):
    """The grid has only the lead, but a move turns out to depend on the scores themselves."""


@dataclass
class _Draft:
    """What is known so far about one state. The fields that `Node` has too mean the same here."""

    is_reached: Array
    is_likely: Array
    may_hold: Array
    may_roll: Array
    held: Array | None = None
    # These two are for the rolls that depend on the scores. Each key includes the roll's chance.
    times: dict[tuple[State, float], Array] = field(default_factory=dict)  # rolls to each state
    ends: dict[tuple[Faces, float], Array] = field(default_factory=dict)  # cells, by roll


@dataclass
class GraphBuilder:
    """Builds one graph, and refuses with TooLarge if that needs more than its share of work."""

    grid: Grid
    transitions: Transitions
    caller: BatchCaller
    strategy: Strategy | None  # None leaves the choices open
    cells: Array  # where the turn starts
    seat: int
    round: int
    results: Array  # of ending the turn at each cell of the grid

    def __post_init__(self) -> None:
        self.moves: dict[State, Moves] = {}  # from each state that was met
        self.numbers = 0  # how many numbers the graph's arrays hold
        self._layout, self._variant = self.grid.layout, self.grid.start.variant
        self._mine, self._theirs = self.grid.mine[self.cells], self.grid.theirs[self.cells]
        self._results = np.append(self.results, PLAYS_ON)  # with the cell for "nowhere"
        self._rules = self.transitions.wrapped_rules(self.caller.adapted)
        self._strategy = self.strategy and self.caller.adapted(self.strategy)
        self._drafts: dict[State, _Draft] = {}
        self._arrays: dict[tuple[object, bytes], Array] = {}
        self._cells_by_change: dict[ScoreChange, Array] = {}
        self._highest_total, self._has_rolled_on = 0, False  # for the estimate of the calls

    def build(self) -> TurnGraph:
        """Visit every state that the turn can reach, and then make a graph of them."""
        self.caller.calls = self.caller.slow_line = 0
        follow_turn(START, np.ones(len(self.cells), np.float32), self._visit)
        return self._graph()

    def _visit(self, state: State, reach: Array) -> list[tuple[State, Array]]:
        """Learn about a state, given the chance to reach it. Return the same for those after it.

        The first visit notes where a hold and each roll lead. The masks say at which pairs of
        scores that has been done, since a rule may reach a state at only some of them.
        """
        is_reached = reach > NEGLIGIBLE
        draft = self._drafts.get(state) or self._new_draft(state)
        if (is_new := is_reached & ~draft.is_reached).any():
            draft.is_reached = self._shared(draft.is_reached | is_new)
            draft.is_likely = self._shared(draft.is_likely | (reach > _LIKELY))
            if not state.must_roll:
                is_new = self._add_holds(state, draft, is_new)
            if is_new.any():
                self._add_rolls(state, draft, is_new)
        if not (reach := reach * (draft.may_roll & is_reached)).any():
            return []
        known = self.moves[state].known.items()
        onward = [(to, reach * chance) for to, chance in known if isinstance(to, State)]
        return onward + [(to, reach * chance * n) for (to, chance), n in draft.times.items()]

    def _new_draft(self, state: State) -> _Draft:
        """Start on a state that has not been met before."""
        nowhere = self._shared(np.zeros(len(self.cells), bool))
        self._drafts[state] = _Draft(nowhere, nowhere, nowhere, nowhere)
        self._highest_total = max(self._highest_total, state.total)
        self.moves[state] = moves = self.transitions.moves(state, self.round)
        if self._layout.by_lead:
            ends = [to for to in [*moves.known, moves.hold] if isinstance(to, ScoreChange)]
            only_adds = all(end.keeps_mine and end.keeps_theirs for end in ends)
            if moves.unknown or not (moves.hold or state.must_roll) or not only_adds:
                raise LeadIsNotEnough
        self._require_time(calls_to_come=len(moves.unknown) * ENGINE_CALL)
        return self._drafts[state]

    def _add_holds(self, state: State, draft: _Draft, is_new: Array) -> Array:
        """Note where holding leads from the new pairs. Return those at which to follow a roll."""
        if change := self.moves[state].hold:
            draft.held = self._cells_after(change)
        else:
            cells = self._nowhere() if draft.held is None else draft.held.copy()
            for pairs, scores in self._ask(self.transitions.play, state, is_new):
                cells[pairs] = self._layout.cell(*scores)
            draft.held = self._shared(cells)
        result = self._results.take(draft.held)
        rolls: Array = is_new & (result != 1)  # nobody rolls on when holding wins
        if self.strategy:  # which is not asked when holding would win or lose at once
            for pairs, answer in self._ask(self._ask_the_strategy, state, rolls & (result != 0)):
                rolls[pairs] = answer
        elif state != START:  # at the top of the grid, more points would be worth no more
            rolls &= ~self._layout.is_at_the_top(draft.held)
        holds = is_new & ~rolls if self.strategy else is_new
        draft.may_hold = self._shared(draft.may_hold | holds)
        return rolls

    def _add_rolls(self, state: State, draft: _Draft, is_new: Array) -> None:
        """Play the rolls that depend on the scores at the new pairs, and note where they lead."""
        draft.may_roll = self._shared(draft.may_roll | is_new)
        copies = {key: each.copy() for key, each in draft.times.items()}
        times = defaultdict(lambda: np.zeros(len(is_new), np.float32), copies)
        for faces, chance in self.moves[state].unknown:
            cells = draft.ends[faces, chance].copy() if (faces, chance) in draft.ends else None
            for pairs, to in self._ask(partial(self.transitions.play, faces=faces), state, is_new):
                if isinstance(to, State):
                    times[to, chance][pairs] += 1
                    self._has_rolled_on = True
                else:
                    cells = self._nowhere() if cells is None else cells
                    cells[pairs] = self._layout.cell(*to)
            if cells is not None:
                draft.ends[faces, chance] = self._shared(cells)
        draft.times = {key: self._shared(each) for key, each in times.items()}

    def _ask_the_strategy(self, game: Game) -> bool:
        assert self._strategy
        return ask_strategy(self._strategy, replace(position_in(game), variant=self._variant))

    def _ask(self, question: Callable[[Game], Any], state: State, where: Array) -> Iterator[Any]:
        """Ask about this state at the pairs that `where` marks. Yield each group and its answer."""

        def ask_at(mine: Any, theirs: Any) -> Any:
            game = self.transitions.game_at(self._rules, state, mine, theirs, self.seat, self.round)
            return question(game)

        for answered in self.caller.ask(ask_at, self._mine, self._theirs, np.flatnonzero(where)):
            self.transitions.require_up_to_date()
            if self._layout.by_lead and self.transitions.recorder.read & SCORES:
                raise LeadIsNotEnough
            self._require_time()
            yield answered

    def _require_time(self, calls_to_come: int = 0) -> None:
        """Refuse a turn that needs too many calls, as soon as that can be foreseen."""
        grid, transitions = self.grid, self.transitions
        calls: float = self.caller.calls + calls_to_come
        if calls > _FAIR_SAMPLE and (self._has_rolled_on or self._highest_total):
            # The totals go on up to the top, and fewer and fewer pairs get that far.
            calls *= max(1, self._layout.top / max(1, self._highest_total) / 2)
        graphs = len(grid.bands) * grid.rounds_to_solve(transitions.recorder.rounds)
        if calls * graphs <= grid.limits.calls:
            return
        shorter = how_to_shorten(self._variant)
        if line := self.caller.slow_line:
            raise TooLarge(
                f"line {line} must be tried at each pair of scores in turn: there, only add and"
                f" compare the scores, and keep them out of say=, or else {shorter}"
            )
        advice = transitions.advice_on("rolls") or transitions.advice_on("round")
        if not advice and self._variant.dice > 1:
            advice = "use fewer dice or sides, or else "
        raise TooLarge(f"its functions have too many cases: {advice}{shorter}")

    def _cells_after(self, change: ScoreChange) -> Array:
        """Return the cell to which this change of the scores leads, from each pair."""
        if change not in self._cells_by_change:
            most = 4 * self._layout.top  # any more comes to the same, and might overflow
            small = ScoreChange(*(max(-most, min(most, each)) for each in change))
            cells = self._layout.cell(*small.apply(self._mine, self._theirs))
            self._cells_by_change[change] = self._shared(cells.astype(np.intp))
        return self._cells_by_change[change]

    def _nowhere(self) -> Array:
        """Return, for each pair, the extra cell after the grid's last. Its value is always 0."""
        return np.full(len(self.cells), self._layout.size, np.intp)

    def _shared(self, array: Array) -> Array:
        """Return the one copy of all equal arrays. That saves memory, and lets `id` compare."""
        key, limits = (array.dtype, array.tobytes()), self.grid.limits
        if key not in self._arrays:
            self._arrays[key] = np.frombuffer(key[1], array.dtype)
            self.numbers += array.nbytes // 8
            if self.numbers > min(limits.numbers, limits.graph_numbers / len(self.grid.bands)):
                shorter = how_to_shorten(self._variant)
                raise TooLarge(f"its turns differ in too many ways: {shorter}")
        return self._arrays[key]

    def _graph(self) -> TurnGraph:
        """Turn the drafts into nodes, and give a number to each node and each end."""
        edges = {state: self._edges_from(state) for state in self._drafts}
        same_as = self._merge_states(edges)
        numbers = {state: number for number, state in enumerate(dict.fromkeys(same_as.values()))}
        ends: dict[int, tuple[int, Array]] = {}  # by the id of its cells: its number, and those
        nodes = []
        for state in numbers:
            draft, by_chance = self._drafts[state], defaultdict(list)
            size = np.flatnonzero(draft.may_roll).max(initial=-1) + 1
            for chance, to, times in edges[state]:
                if type(to) is State:
                    number = numbers[same_as[to]]
                else:
                    number = ends.setdefault(id(to), (len(numbers) + len(ends), to))[0]
                by_chance[chance].append(Edge(number, None if times is None else times[:size]))
            held, rolls = draft.held if draft.may_hold.any() else None, draft.may_roll[:size]
            nodes.append(Node(state.total, held, draft.may_hold, rolls, draft.is_likely, by_chance))
        return TurnGraph(nodes, [cells for _, cells in ends.values()], self.strategy is not None)

    def _merge_states(self, edges: dict[State, _Edges]) -> dict[State, State]:
        """Return, for each state, the first one with the same future. Those two share a node."""
        first_with: dict[object, State] = {}  # by future
        same_as: dict[State, State] = {}
        for state in _last_states_first(edges):
            draft = self._drafts[state]
            rolls = sorted(
                (chance, str(same_as.get(to, to) if type(to) is State else id(to)), id(times))
                for chance, to, times in edges[state]
            )
            future = state.total, state == START, id(draft.held), id(draft.may_roll), *rolls
            same_as[state] = first_with.setdefault(future, state)
            first = self._drafts[same_as[state]]
            first.may_hold = self._shared(first.may_hold | draft.may_hold)
            first.is_likely = self._shared(first.is_likely | draft.is_likely)
        return same_as

    def _edges_from(self, state: State) -> _Edges:
        """List all the rolls from this state, whether or not they depend on the scores."""
        draft, known = self._drafts[state], self.moves[state].known
        if not draft.may_roll.any():
            return []
        edges: _Edges = [
            (chance, to if isinstance(to, State) else self._cells_after(to), None)
            for to, chance in known.items()
            if to != state
        ]
        for (to, chance), times in draft.times.items():
            edges.append((chance, to, None if (times[draft.may_roll] == 1).all() else times))
        edges += [(chance, cells, None) for (_, chance), cells in draft.ends.items()]
        # A roll that changes nothing is only rolled again, so the others share its chance.
        rest = 1 - known.get(state, 0)
        return [(chance / rest, to, times) for chance, to, times in edges]


def _last_states_first(edges: dict[State, _Edges]) -> list[State]:
    """Search depth first, to put each state after those that it leads to, as far as loops allow."""
    order, seen, path = [], {START}, [START]
    while path:
        if new := [to for _, to, _ in edges[path[-1]] if type(to) is State and to not in seen]:
            path.append(max(new))
            seen.add(path[-1])
        else:
            order.append(path.pop())
    return order
