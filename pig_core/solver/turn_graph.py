"""The graph of one turn, and how to work out what that turn is worth.

A node is a state of the turn, such as "12 points so far". It has one or more ways to roll, whose
edges lead to another node or to an end of the turn. One graph serves a whole band of pairs of
scores, so each array here has an entry for each pair, and each sum is done for all of them at once.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pig_core.odds.solution import should_hold
from pig_core.rules import Move
from pig_core.solver.fixed_point import find_fixed_point
from pig_core.solver.score_array import Array


class Edge(NamedTuple):
    """One place to which a roll can lead."""

    to: int  # the number of a node, or of an end
    times: Array | None  # how many rolls of this chance lead there; None if it is always one


class Way(NamedTuple):
    """One way to roll from a node."""

    move: Move
    where: Array  # once the choices are fixed, this is true only where the player rolls this way
    edges: dict[float, list[Edge]]  # by the chance of the roll


@dataclass
class Node:
    """A state of the turn, or several states that have the same future."""

    total: int  # the turn total
    held: Array | None  # the cell to which holding leads; None if the player always rolls
    may_hold: Array  # once the choices are fixed, this is true only where the player does hold
    may_roll: Array  # this stops after its last true entry, which saves work
    is_likely: Array  # whether the chance to get here is well above negligible
    ways: list[Way]
    size: int = 0  # its value is needed for only this many pairs, the first ones
    frees: list[int] = field(default_factory=list)  # nodes whose values no later node needs


@dataclass
class TurnGraph:
    """One player's turn, from each pair of scores in a band."""

    nodes: list[Node]  # each comes after those that it leads to, loops apart, so the start is last
    ends: list[Array]  # the cells at which a roll can end the turn, numbered after the nodes
    has_fixed_choices: bool  # if not, the player takes the best move at each node
    _chosen: dict[int, Node] | None = None  # while choices are being fixed: the new nodes

    def __post_init__(self) -> None:
        """Find each node's size, when its value can be freed, and where the graph has loops."""
        self.work = 0  # the number of additions in one step
        self.nodes[-1].size = len(self.nodes[-1].may_hold)
        last_user, loops = {}, set()
        for number, node in enumerate(self.nodes):
            node.size, node.frees = max(node.size, len(node.may_roll)), []
            for to, _ in (
                edge for way in node.ways for each in way.edges.values() for edge in each
            ):
                self.work += len(node.may_roll)
                if to < len(self.nodes):
                    self.nodes[to].size = max(self.nodes[to].size, len(node.may_roll))
                    last_user[to] = number
                    if to >= number:
                        loops.add(to)
        for to in last_user.keys() - loops:
            self.nodes[last_user[to]].frees.append(to)
        self._loops = sorted(loops)  # the nodes to which a roll can lead back
        self.first_guess = np.zeros(sum(self.nodes[number].size for number in loops))

    def step(
        self, cell_values: Array, guess: Array, most_for_a_pass: Array | float
    ) -> tuple[Array, Array]:
        """Work backwards through the turn once, given the value of ending it at each cell.

        A node to which a roll can lead back is needed before its value is known, so `guess` has
        values for those. This returns the value of the turn's start, and a better guess.
        """
        values = dict(enumerate((cell_values.take(end) for end in self.ends), len(self.nodes)))
        for number in self._loops:
            size = self.nodes[number].size
            values[number], guess = guess[:size], guess[size:]
        for number, node in enumerate(self.nodes):
            rolling = [_value_of_rolling(node, way, values) for way in node.ways]
            holding = None if node.held is None else cell_values.take(node.held[: node.size])
            if self.has_fixed_choices:
                value = _value_of_the_chosen_move(node, rolling, holding)
            else:
                if holding is not None and node is self.nodes[-1]:  # there, a hold is a pass
                    holding = np.minimum(holding, most_for_a_pass)
                if self._chosen is not None:
                    self._chosen[number] = _with_the_best_move(node, rolling, holding)
                value = _value_of_the_best_move(rolling, holding)
            values[number] = value
            for done in node.frees:
                del values[done]
        return value, np.concatenate([guess, *(values[number] for number in self._loops)])

    def value(self, cell_values: Array, most_for_a_pass: Array | float = np.inf) -> Array:
        """Return the value of the turn's start, taking as many steps as its loops need."""
        guess = self.first_guess
        if len(guess):
            guess = find_fixed_point(lambda g: self.step(cell_values, g, most_for_a_pass)[1], guess)
        return self.step(cell_values, guess, most_for_a_pass)[0]

    def with_best_choices(self, cell_values: Array, most_for_a_pass: Array | float) -> "TurnGraph":
        """Return a copy of this graph in which the best move is fixed at every node."""
        self._chosen = chosen = dict[int, Node]()
        self.value(cell_values, most_for_a_pass)
        self._chosen = None
        return TurnGraph(list(chosen.values()), self.ends, has_fixed_choices=True)


def _value_of_rolling(node: Node, way: Way, values: dict[int, Array]) -> Array:
    """Add up each edge's chance times the value that it leads to. Most time is spent here."""
    value, size = np.zeros(node.size), len(node.may_roll)
    total, last_chance = value[:size], 0.0  # `total` is a view, so changing it changes `value`
    for chance, edges in way.edges.items():
        if last_chance:  # the sum is kept in units of the present chance, which saves multiplying
            total *= last_chance / chance
        for to, times in edges:
            total += values[to][:size] if times is None else values[to][:size] * times
        last_chance = chance
    total *= last_chance
    return value


def _value_of_the_best_move(rolling: list[Array], holding: Array | None) -> Array:
    """Return the highest of these values, for each pair."""
    value, *others = rolling if holding is None else [*rolling, holding]
    for other in others:
        np.maximum(value, other, out=value)
    return value


def _value_of_the_chosen_move(node: Node, rolling: list[Array], holding: Array | None) -> Array:
    """Return the value of the move that is fixed at this node, for each pair."""
    value = rolling[0]
    for way, other in zip(node.ways[1:], rolling[1:], strict=True):
        np.copyto(value, other, where=way.where[: node.size])
    if holding is not None:
        np.copyto(value, holding, where=node.may_hold[: node.size])
    return value


def _with_the_best_move(node: Node, rolling: list[Array], holding: Array | None) -> Node:
    """Return a copy of this node in which the best move is fixed, given each move's value."""
    best = np.argmax(rolling, axis=0)
    ways = [way._replace(where=best == number) for number, way in enumerate(node.ways)]
    if holding is None:
        return replace(node, ways=ways)
    return replace(node, ways=ways, may_hold=_where_to_hold(node, holding, np.max(rolling, axis=0)))


def _where_to_hold(node: Node, holding: Array, rolling: Array) -> Array:
    """Return whether perfect play holds at this node, for each pair."""
    holds = np.ones(node.size, bool)  # as it must where it can't roll
    size = len(node.may_roll)
    holds[:size] = ~node.may_roll | should_hold(holding[:size], rolling[:size], node.total)
    return holds & node.may_hold[: node.size]
