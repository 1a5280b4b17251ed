"""Exact chances in any position, from the table of chances at the start of a turn."""

import hashlib
import sys
import zlib
from array import array
from typing import NamedTuple

from pig_core.game import Game, init
from pig_core.rules import Variant
from pig_core.solver.sweep import fill_table, has_wipes
from pig_core.solver.turn import Graph, Node, Turn
from pig_core.solver.work import NATIVE, Limits, Unsolvable, Work, finish


class Chances(NamedTuple):
    """The chance that the player to move wins, after each move and with best play from then on."""

    roll: float
    hold: float | None  # None when the player must roll

    @property
    def best(self) -> float:
        return max(self.roll, self.hold or 0.0)

    def says_roll(self, game: Game) -> bool:
        """A tie goes to holding, unless there is nothing to hold."""
        return self.hold is None or self.roll > self.hold or not game.turn_total


class Puzzle(NamedTuple):
    turn: Turn
    graph: Graph
    target: int
    key: str  # of what the rule does, so any edit that matters changes it, and no other


def pose(variant: Variant, target: int, limits: Limits = NATIVE) -> Work[Puzzle]:
    if target > limits.target:
        raise Unsolvable(f"the winning score is above {limits.target}")
    turn = Turn(variant)
    graph = yield from turn.graph((yield from turn.node(None, 0)), target, limits)
    branches = sum(len(graph[node].onward) for node in graph if node.total < target)
    if branches * target**2 * (4 if has_wipes(graph) else 1) > limits.work:
        raise Unsolvable("these rules are too large at this winning score")
    key = hashlib.sha256(f"{target} {sys.byteorder}".encode())
    for entry in graph.items():
        key.update(repr(entry).encode())
        yield 0.0
    return Puzzle(turn, graph, target, key.hexdigest()[:16])


def tabulate(puzzle: Puzzle) -> Work[bytes]:
    """Solve it. The result is what gets stored: 32-bit floats, then their checksum."""
    values = array("f")
    for row in (yield from fill_table(puzzle.graph, puzzle.target)):
        values.extend(row)
        yield 1.0
    return values.tobytes() + _checksum(puzzle, values.tobytes())


def fits(puzzle: Puzzle, table: bytes) -> bool:
    return table[-8:] == _checksum(puzzle, table[:-8])


def _checksum(puzzle: Puzzle, values: bytes) -> bytes:
    return zlib.crc32(values, zlib.crc32(puzzle.key.encode())).to_bytes(8)


class Solution:
    exact = True

    def __init__(self, puzzle: Puzzle, table: bytes) -> None:
        self.puzzle = puzzle
        self._after_turn = array("f", table[:-8])
        self._scores = -1, -1
        self._rolls: dict[Node, float] = {}  # the chance after rolling, at those scores

    @property
    def first_player_wins(self) -> float:
        return 1 - self._after_turn[0]

    def chances(self, game: Game) -> Chances:
        turn, graph, target, _ = self.puzzle
        if game.variant != turn.variant or game.target != target or game.winner is not None:
            raise ValueError(f"This solves unfinished games of {turn.variant.id} to {target}.")
        scores = game.scores[game.player], game.scores[game.opponent]
        node = finish(turn.node(game.previous, game.turn_total))
        if node not in graph:  # past the target, or somewhere that play never leads
            rolls = self._walk(finish(turn.graph(node, target, NATIVE)), *scores)
        else:
            if scores != self._scores:
                self._scores, self._rolls = scores, self._walk(graph, *scores)
            rolls = self._rolls
        hold = self._ended(scores[0] + node.total, scores[1])
        return Chances(rolls[node], None if game.must_roll else hold)

    def _ended(self, mine: int, theirs: int) -> float:
        target = self.puzzle.target
        return 1.0 if mine >= target else self._after_turn[theirs * target + mine]

    def _walk(self, graph: Graph, mine: int, theirs: int) -> dict[Node, float]:
        after_bust, after_wipe = self._ended(mine, theirs), self._ended(0, theirs)
        rolls: dict[Node, float] = {}
        best: dict[Node, float] = {}
        for node, (bust, wipe, onward) in reversed(graph.items()):
            value = bust * after_bust + wipe * after_wipe
            for chance, child, must_roll in onward:
                value += chance * (rolls if must_roll else best).get(child, 1.0)
            rolls[node] = value = min(value, 1.0)
            best[node] = max(value, self._ended(mine + node.total, theirs))
        return rolls


def solve(variant: str | Variant, target: int | None = None) -> Solution:
    """Solve a rule set. Ask the result for `first_player_wins`, or for `chances(game)`."""
    game = init(variant, target)
    puzzle = finish(pose(game.variant, game.target))
    return Solution(puzzle, finish(tabulate(puzzle)))
