"""Gather all that filling the tables needs, and refuse early what is too large."""

import hashlib
import sys
from array import array
from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from pig_core.odds.limits import NeverEnds, TooLarge, UnknownRules, Unsolvable
from pig_core.solver.step1_ask.rounds import (
    DIFFERS,
    in_a_later_round,
    require_no_interest_in_the_round,
)
from pig_core.solver.step1_ask.terms import BUST, WIPE, Scores, State
from pig_core.solver.step2_draw.graph import Graph
from pig_core.solver.step2_draw.turns import START, Turn, Turns
from pig_core.solver.step3_fill.layout import Layout
from pig_core.work import Work, let_go, part

_TOO_RARE = 1e-9


class Plan(NamedTuple):
    """A turn at one pair of scores, with the cell of the table to which each of its ends leads."""

    graph: Graph
    ends: Sequence[int]  # for each of `Turn.changes`, so a bust comes first
    holds: "array[int] | None"  # by `Node.hold`; None for the usual hold


def whole_turn(
    turns: Turns, layout: Layout, scores: Scores, state: State = START, least: int = 0
) -> Work[Turn]:
    """Far enough that holding at any leaf reaches the end of the table's row.

    A rule set's own hold may bank less than the total, and then the turn must be drawn further.
    """
    bound = max(1, least, layout.room(scores.mine, scores.theirs))
    while True:
        turn = yield from turns.at(scores, bound, state)
        if not turn.own_holds:
            return turn
        nodes = turn.graph.nodes
        short = [
            number
            for number in range(len(nodes) - 1, -1, -1)
            if nodes[number].state.total >= bound and layout.room(*turn.own_holds[number])
        ]
        if not short or sum(map(turn.graph.chance_to_reach.__getitem__, short)) < _TOO_RARE:
            return turn
        bound = 2 ** bound.bit_length()  # a round number, so that many scores share a graph


def turn_to_play(turns: Turns, layout: Layout, scores: Scores) -> Work[Turn]:
    """As much of it as best play can come to."""
    return turns.until_won(scores) if turns.is_usual else whole_turn(turns, layout, scores)


def plan_of(turn: Turn, layout: Layout) -> Plan:
    mine, theirs, _ = turn.scores
    holds = None
    if turn.own_holds:
        holds = array("I", starmap(layout.cell, [(mine, theirs), *turn.own_holds]))
    return Plan(turn.graph, array("I", layout.cells(turn.changes, mine, theirs)), holds)


class Puzzle:
    def __init__(self, turns: Turns, layout: Layout, growth: float = 1) -> None:
        """It is refused if it would be too large with a top score `growth` times as high."""
        self.turns, self.layout, self._growth = turns, layout, growth
        self.key = ""  # of what the rules do, so any edit that matters changes it
        self.is_simple = True  # every roll adds points, busts or wipes, and holds are as usual
        self.plans: dict[Scores, Plan] = {}  # none is needed if one graph serves everywhere
        self._reads_round = False
        self._work = 0.0
        self._numbers: dict[Graph, int] = {}
        self._hash = hashlib.sha256()

    def plan(self, phase: int, mine: int, theirs: int) -> Plan:
        if self.plans:
            round = self.layout.phases.round(phase) if self._reads_round else 1
            return self.plans[mine, theirs, round]  # type: ignore[index]  # a plain tuple is quicker
        graph = self.turns.shared
        assert graph
        return Plan(graph, self.layout.cells(graph.changes, mine, theirs), None)

    def prepare(self) -> Work[None]:
        turns, layout, phases = self.turns, self.layout, self.layout.phases
        ending = getattr(phases.ending, "__name__", "")
        self._note(sys.byteorder, ending, phases.rounds, phases.target, layout.top, layout.size)
        # The longest turn starts at the beginning of a row. By lead, that is far behind.
        behind = layout.width - 1 - layout.room(0, 0)
        first = yield from whole_turn(turns, layout, Scores(0, behind))
        if first.graph is turns.shared:
            yield from self._take_note_of(first.graph)
        else:
            self.is_simple = False
            try:
                yield from self._plan_every_round()
            except Unsolvable:
                yield from let_go(self.plans)
                raise
        self.key = f"{self._hash.hexdigest()[:16]}-{layout.top}"

    def _require_room_to_grow(self) -> None:
        growth, (calls, _) = self._growth, self._used()
        if self._work * growth**3 > self.turns.limits.work:
            raise TooLarge("these rules have too many positions")
        if growth > 1 and calls * (1 + growth**3) > self.turns.limits.calls:
            raise TooLarge("the rules have too many cases")

    def _plan_every_round(self) -> Work[None]:
        turns, rounds = self.turns, self.layout.phases.rounds
        share = 1 / (rounds + 2)  # each round, an extra one, and a check of later ones
        yield from part(self._plan_round(1), 0, share if "round" in self._read() else 1)
        self._reads_round = "round" in self._read()
        if not self._reads_round:
            return
        if not rounds:
            require_no_interest_in_the_round(self._read())
        for round in range(2, rounds + 2):
            yield from part(self._plan_round(round), (round - 1) * share, round * share)
        for count, (scores, plan) in enumerate(self.plans.items()):
            if scores.round > rounds:
                later = yield from turn_to_play(turns, self.layout, in_a_later_round(scores))
                if plan_of(later, self.layout) != plan:
                    raise UnknownRules(DIFFERS)
            yield 1 - share + share * count / len(self.plans)

    def _read(self) -> set[str]:
        return self.turns.rolls.rule.ever_read | self.turns.holds.on_hold.ever_read

    def _plan_round(self, round: int) -> Work[None]:
        turns, layout = self.turns, self.layout
        scores = range(layout.top + 1 if layout.phases.ending else layout.top)
        for mine in scores:
            before = self._used()
            for theirs in scores:
                if self.can_be_to_move(mine, theirs):
                    turn = yield from turn_to_play(turns, layout, Scores(mine, theirs, round))
                    yield from self._take_note_of(turn.graph)
                    self._add(turn)
                yield 1 - (1 - (mine + theirs / len(scores)) / len(scores)) ** 2
            # Each higher score needs fewer points, so what is left is about a triangle.
            self._require_room(before, rows_left=(len(scores) - mine) / 2 if mine > 1 else 0)

    def can_be_to_move(self, mine: int, theirs: int) -> bool:
        phases = self.layout.phases
        return any(
            phases.result(phase, theirs, mine) is None for phase in range(min(2, phases.count))
        )

    def _add(self, turn: Turn) -> None:
        plan = self.plans[turn.scores] = plan_of(turn, self.layout)
        self._hash.update(self._numbers[turn.graph].to_bytes(4))
        self._hash.update(plan.holds or b"")

    def _take_note_of(self, graph: Graph) -> Work[None]:
        if graph in self._numbers:
            return
        self._numbers[graph] = len(self._numbers)
        self.is_simple &= graph.is_rising and set(graph.changes) <= {BUST, WIPE}
        only_busts = self.turns.shared and graph.only_busts
        if only_busts and all(slot % 2 for slot in graph.slots_reached):
            raise NeverEnds("nobody can ever bank a point")
        self._work = max(self._work, self._work_for(graph))
        self._require_room_to_grow()
        self._note(graph.changes)
        for node in graph.nodes:
            self._hash.update(array("d", [node.hold, node.again, len(node.ends), len(node.onward)]))
            self._hash.update(array("d", [n for way in node.ends + node.onward for n in way]))
            yield 0.0

    def _work_for(self, graph: Graph) -> float:
        """Roughly, if every turn were like this one."""
        layout, phases = self.layout, self.layout.phases
        size = sum(len(node.onward) for node in graph.nodes if node.state.total < graph.bound)
        sweeps = 1
        if any(change.mine + change.theirs <= 0 for change in graph.changes[1:]):  # setbacks
            sweeps = 4 if self.is_simple else 8
        if phases.rounds:
            sweeps = phases.count - 3  # only extra rounds are repeated, and they are short
        return size * layout.size * sweeps * (6 if graph.loop_slots else 1)

    def _used(self) -> tuple[int, int]:
        return self.turns.rolls.calls + self.turns.holds.calls, self.turns.size

    def _require_room(self, before: tuple[int, int], rows_left: float) -> None:
        """If the rows that are left go as the last one did."""
        limits = self.turns.limits
        calls, size = (
            now + (now - was) * rows_left for now, was in zip(self._used(), before, strict=True)
        )
        self._require_room_to_grow()
        if calls > limits.calls:
            raise TooLarge("the rules have too many cases")
        if size > limits.branches_in_all:
            raise TooLarge("its turns differ in too many ways")

    def _note(self, *facts: object) -> None:
        self._hash.update(repr(facts).encode())
