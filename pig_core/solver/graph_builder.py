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
from pig_core.dice import Faces, middle
from pig_core.game import Game, position_in
from pig_core.odds.limits import TooLarge, how_to_shorten
from pig_core.odds.states import NEGLIGIBLE, START, State, follow_turn
from pig_core.odds.transitions import SCORES, Exits, ScoreChange, Transitions
from pig_core.players import Strategy
from pig_core.rules import HOLD, Move
from pig_core.solver.batching import ENGINE_CALL, BatchCaller
from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import Edge, Node, TurnGraph, Way

_LIKELY = 100 * NEGLIGIBLE
_FAIR_SAMPLE = 50_000  # after this many calls, the number still to come can be estimated

# Each edge has a chance, a state or else an array of cells, and how many rolls lead there.
_Edges = list[tuple[float, Any, Array | None]]


class LeadIsNotEnough(Exception):
    """The grid has only the lead, but a move turns out to depend on the scores themselves."""


@dataclass
class _WayDraft:
    """What is known so far about one way to roll from one state."""

    where: Array  # the player may roll this way
    # These two are for the rolls that depend on the scores. Each key includes the roll's chance.
    times: dict[tuple[State, float], Array] = field(default_factory=dict)  # rolls to each state
    ends: dict[tuple[Faces, float], Array] = field(default_factory=dict)  # cells, by roll


@dataclass
class _Draft:
    """What is known so far about one state. The fields that `Node` has too mean the same here."""

    is_reached: Array
    is_likely: Array
    may_hold: Array
    may_roll: Array
    ways: dict[Move, _WayDraft]
    held: Array | None = None
    passed_on: Array | float = 0.0  # how much chance it has passed on, if it has several ways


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
        self.exits: dict[State, Exits] = {}  # from each state that was met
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
            for move, where in self._moves_made(state, draft, is_new).items():
                if move == HOLD:
                    draft.may_hold = self._shared(draft.may_hold | where)
                elif where.any():
                    self._add_rolls(state, draft, move, where)
        reach = reach * is_reached
        if len(draft.ways) > 1 and not self.strategy:  # `follow_turn` says why
            reach = np.minimum(reach, 1 - draft.passed_on)
            draft.passed_on = draft.passed_on + reach
        onward = []
        for move, way in draft.ways.items():
            if (share := reach * way.where).any():
                known = self.exits[state].rolls[move].known.items()
                onward += [(to, share * chance) for to, chance in known if isinstance(to, State)]
                onward += [(to, share * chance * n) for (to, chance), n in way.times.items()]
        return onward

    def _new_draft(self, state: State) -> _Draft:
        """Start on a state that has not been met before."""
        self.exits[state] = exits = self.transitions.exits(state, self.round)
        nowhere = self._shared(np.zeros(len(self.cells), bool))
        ways = {move: _WayDraft(nowhere) for move in exits.rolls}
        self._drafts[state] = _Draft(nowhere, nowhere, nowhere, nowhere, ways)
        self._highest_total = max(self._highest_total, state.total)
        if self._layout.by_lead and not _only_add_to_the_scores(exits):
            raise LeadIsNotEnough
        unknown = sum(len(rolls.unknown) for rolls in exits.rolls.values())
        self._require_time(calls_to_come=unknown * ENGINE_CALL)
        return self._drafts[state]

    def _moves_made(self, state: State, draft: _Draft, is_new: Array) -> dict[Move, Array]:
        """Return, for each move, the new pairs at which the player may make it."""
        may_hold = self.exits[state].may_hold
        # Where there is no hold, it is as if holding lost the game.
        result = self._add_hold(state, draft, is_new) if may_hold else np.zeros(len(is_new))
        may_roll = is_new & (result != 1)  # nobody rolls on when holding wins
        if self.strategy:
            return self._the_strategys_moves(state, is_new, may_roll, hold_loses=result == 0)
        if may_hold and state != START:  # at the top of the grid, more points are worth no more
            may_roll &= ~self._layout.is_at_the_top(draft.held)
        return dict.fromkeys(draft.ways, may_roll) | {HOLD: is_new & may_hold}

    def _the_strategys_moves(
        self, state: State, is_new: Array, may_roll: Array, hold_loses: Array
    ) -> dict[Move, Array]:
        """Do for many pairs at once what `move_of` in players.py does for one."""
        ways = self.exits[state].rolls
        usual = Move(middle(state.next_dice or self._variant.dice_counts))
        made = {move: np.zeros(len(is_new), bool) for move in ways} | {HOLD: is_new.copy()}
        has_a_choice = may_roll if len(ways) > 1 else may_roll & ~hold_loses
        for pairs, move in self._ask(self._ask_the_strategy, state, has_a_choice):
            made[HOLD][pairs] = False
            made[move if move in made else usual][pairs] = True
        made[usual] |= made[HOLD] & hold_loses
        made[HOLD] &= ~hold_loses
        return made

    def _add_hold(self, state: State, draft: _Draft, is_new: Array) -> Array:
        """Note where holding leads from the new pairs. Return the result of that, for each pair."""
        if change := self.exits[state].hold:
            draft.held = self._cells_after(change)
        else:
            cells = self._nowhere() if draft.held is None else draft.held.copy()
            for pairs, scores in self._ask(self.transitions.play, state, is_new):
                cells[pairs] = self._layout.cell(*scores)
            draft.held = self._shared(cells)
        return self._results.take(draft.held)

    def _add_rolls(self, state: State, draft: _Draft, move: Move, is_new: Array) -> None:
        """Play the rolls that depend on the scores at the new pairs, and note where they lead."""
        way = draft.ways[move]
        way.where = self._shared(way.where | is_new)
        draft.may_roll = self._shared(draft.may_roll | is_new)
        copies = {key: each.copy() for key, each in way.times.items()}
        times = defaultdict(lambda: np.zeros(len(is_new), np.float32), copies)
        for faces, chance in self.exits[state].rolls[move].unknown:
            cells = way.ends[faces, chance].copy() if (faces, chance) in way.ends else None
            play = partial(self.transitions.play, faces=faces, button=move.button)
            for pairs, to in self._ask(play, state, is_new):
                if isinstance(to, State):
                    times[to, chance][pairs] += 1
                    self._has_rolled_on = True
                else:
                    cells = self._nowhere() if cells is None else cells
                    cells[pairs] = self._layout.cell(*to)
            if cells is not None:
                way.ends[faces, chance] = self._shared(cells)
        way.times = {key: self._shared(each) for key, each in times.items()}

    def _ask_the_strategy(self, game: Game) -> Move:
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
        if not advice and max(self._variant.dice_counts) > 1:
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
        edges = {
            state: {move: self._edges_from(state, move) for move in draft.ways}
            for state, draft in self._drafts.items()
        }
        same_as = self._merge_states(edges)
        numbers = {state: number for number, state in enumerate(dict.fromkeys(same_as.values()))}
        ends: dict[int, tuple[int, Array]] = {}  # by the id of its cells: its number, and those

        def number_of(to: Any) -> int:
            if type(to) is State:
                return numbers[same_as[to]]
            return ends.setdefault(id(to), (len(numbers) + len(ends), to))[0]

        nodes = []
        for state in numbers:
            draft, ways = self._drafts[state], []
            size = np.flatnonzero(draft.may_roll).max(initial=-1) + 1
            for move, way in draft.ways.items():
                by_chance = defaultdict(list)
                for chance, to, times in edges[state][move]:
                    times = None if times is None else times[:size]
                    by_chance[chance].append(Edge(number_of(to), times))
                ways.append(Way(move, way.where, by_chance))
            held, rolls = draft.held if draft.may_hold.any() else None, draft.may_roll[:size]
            nodes.append(Node(state.total, held, draft.may_hold, rolls, draft.is_likely, ways))
        return TurnGraph(nodes, [cells for _, cells in ends.values()], self.strategy is not None)

    def _merge_states(self, edges: dict[State, dict[Move, _Edges]]) -> dict[State, State]:
        """Return, for each state, the first one with the same future. Those two share a node."""
        first_with: dict[object, State] = {}  # by future
        same_as: dict[State, State] = {}
        for state in _last_states_first(edges):
            draft = self._drafts[state]
            rolls = sorted(
                (move, chance, str(same_as.get(to, to) if type(to) is State else id(to)), id(times))
                for move in draft.ways
                for chance, to, times in edges[state][move]
            )
            where = tuple(id(way.where) for way in draft.ways.values())
            future = state.total, state == START, id(draft.held), where, *rolls
            same_as[state] = first_with.setdefault(future, state)
            first = self._drafts[same_as[state]]
            first.may_hold = self._shared(first.may_hold | draft.may_hold)
            first.is_likely = self._shared(first.is_likely | draft.is_likely)
        return same_as

    def _edges_from(self, state: State, move: Move) -> _Edges:
        """List all the rolls of one move from this state, known at any scores or not."""
        way, known = self._drafts[state].ways[move], self.exits[state].rolls[move].known
        if not way.where.any():
            return []
        edges: _Edges = [
            (chance, to if isinstance(to, State) else self._cells_after(to), None)
            for to, chance in known.items()
            if to != state
        ]
        for (to, chance), times in way.times.items():
            edges.append((chance, to, None if (times[way.where] == 1).all() else times))
        alike: dict[int, tuple[float, Array]] = {}  # the rolls that end at the very same cells
        for (_, chance), cells in way.ends.items():
            alike[id(cells)] = chance + alike.get(id(cells), (0.0,))[0], cells
        edges += [(chance, cells, None) for chance, cells in alike.values()]
        # A roll that changes nothing is only rolled again, so the others share its chance.
        rest = 1 - known.get(state, 0)
        return [(chance / rest, to, times) for chance, to, times in edges]


def _only_add_to_the_scores(exits: Exits) -> bool:
    """Return whether each of these moves is known to do no more than add to the scores."""
    if any(rolls.unknown for rolls in exits.rolls.values()) or (exits.may_hold and not exits.hold):
        return False
    ends = [exits.hold, *(to for rolls in exits.rolls.values() for to in rolls.known)]
    return all(to.keeps_mine and to.keeps_theirs for to in ends if isinstance(to, ScoreChange))


def _last_states_first(edges: dict[State, dict[Move, _Edges]]) -> list[State]:
    """Search depth first, to put each state after those that it leads to, as far as loops allow."""
    order, seen, path = [], {START}, [START]
    while path:
        onward = [to for way in edges[path[-1]].values() for _, to, _ in way if type(to) is State]
        if new := [to for to in onward if to not in seen]:
            path.append(max(new))
            seen.add(path[-1])
        else:
            order.append(path.pop())
    return order
