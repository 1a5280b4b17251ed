"""Solve a rule set exactly."""

import hashlib
import sys
import zlib
from array import array
from typing import NamedTuple

from pig_core.game import Game, init
from pig_core.rules import Variant
from pig_core.solver.general import fill_any_table
from pig_core.solver.limits import NATIVE, Limits, TooLarge, require_usual_engine
from pig_core.solver.step2_draw.turns import Branches, Graph, Node, Turn
from pig_core.solver.step3_fill.sweep import fill_table, has_wipes, is_plain
from pig_core.solver.step4_answer.odds import Chances, Odds
from pig_core.solver.step4_answer.spread import plan_for
from pig_core.work import Work, finish, part


class Puzzle(NamedTuple):
    turn: Turn
    target: int
    key: str  # of what the rule does, so any edit that matters changes it, and no other


def pose(variant: Variant, target: int, limits: Limits = NATIVE) -> Work[Puzzle]:
    """Ask the rule all that solving needs, and refuse early what is too large."""
    if target > limits.target:
        raise TooLarge(f"the winning score is above {limits.target}")
    turn = Turn(variant, target, limits)
    key = hashlib.sha256(f"{target} {sys.byteorder}".encode())
    numbers: dict[Graph, int] = {}
    yield from part(turn.graph(0, 0), 0, 1)
    scores = range(1 if turn.shared else target)
    for mine in scores:
        calls, size = turn.rows.calls, turn.size
        for theirs in scores:
            if (graph := (yield from turn.graph(mine, theirs))) not in numbers:
                numbers[graph] = len(numbers)
                if _work(turn, graph, mine) > limits.work:
                    raise TooLarge("these rules are too large at this winning score")
                for entry in graph.nodes.items():
                    key.update(array("d", _numbers(*entry)))
                    yield 0.0
            key.update(numbers[graph].to_bytes(4))
            # Each higher score needs fewer points, so the rest is about a triangle.
            ahead = (len(scores) - mine) / 2 if mine > 1 else 0
            if turn.rows.calls + (turn.rows.calls - calls) * ahead > limits.calls:
                raise TooLarge("the rule has too many cases")
            if turn.size + (turn.size - size) * ahead > limits.branches_in_all:
                raise TooLarge("its turns differ in too many ways")
            yield 1 - (1 - mine / len(scores)) ** 2 if mine else 0.0
    yield from require_usual_engine(variant, target)
    return Puzzle(turn, target, key.hexdigest()[:16])


def _numbers(node: Node, ways: Branches) -> list[float]:
    numbers = [
        node.rolls,
        node.total,
        node.row,
        ways.bust,
        ways.wipe,
        len(ways.ends),
        len(ways.onward),
    ]
    for chance, shift in ways.ends:
        numbers += chance, *(shift or (0, 0))
    for chance, child, must_roll in ways.onward:
        numbers += chance, child.total, child.row, must_roll
    return numbers


def _work(turn: Turn, graph: Graph, mine: int) -> float:
    """Steps of the solver, roughly, if every turn were like this one."""
    target = turn.target
    if turn.shared and is_plain(graph):
        branches = sum(
            len(ways.onward) for node, ways in graph.nodes.items() if node.total < target
        )
        return branches * target**2 * (4 if has_wipes(graph) else 1)
    repeats = has_wipes(graph) or any(
        sum(shift or ()) <= 0 for ways in graph.nodes.values() for _, shift in ways.ends
    )
    passes = 0 if graph.rising else 10 * plan_for(graph, mine, target).half_life
    if graph.size * passes > turn.limits.branches * 2:
        raise TooLarge("a turn can go round too many ways")
    return graph.size * target**2 * (16 if repeats else 4) * max(1, passes)


def tabulate(puzzle: Puzzle) -> Work[bytes]:
    """Solve it. The result is what gets stored: 32-bit floats, then their checksum."""
    graph, values = puzzle.turn.shared, array("f")
    work = (
        fill_table(graph, puzzle.target)
        if graph and is_plain(graph)
        else fill_any_table(puzzle.turn)
    )
    for row in (yield from work):
        values.extend(row)
        yield 1.0
    return values.tobytes() + _checksum(puzzle, values.tobytes())


def fits(puzzle: Puzzle, table: bytes) -> bool:
    return table[-8:] == _checksum(puzzle, table[:-8])


def _checksum(puzzle: Puzzle, values: bytes) -> bytes:
    return zlib.crc32(values, zlib.crc32(puzzle.key.encode())).to_bytes(8)


class Solution(Odds):
    exact = True

    def __init__(self, puzzle: Puzzle, table: bytes) -> None:
        values, size = array("f", table[:-8]), puzzle.target
        super().__init__(puzzle.turn, [values[at : at + size] for at in range(0, size**2, size)])
        self.puzzle = puzzle

    @property
    def first_player_wins(self) -> float:
        return 1 - self.table[0][0]

    def chances(self, game: Game) -> Chances:
        variant, target = self.turn.variant, self.turn.target
        if game.variant != variant or game.target != target or game.winner is not None:
            raise ValueError(f"This solves unfinished games of {variant.id} to {target}.")
        return super().chances(game)


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    puzzle = finish(pose(game.variant, game.target))
    return Solution(puzzle, finish(tabulate(puzzle)))
