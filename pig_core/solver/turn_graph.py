"""Play one turn from many pairs of scores at once. Each array has a place for each pair."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pig_core.odds.solution import should_hold
from pig_core.solver.fixed_point import find_fixed_point
from pig_core.solver.score_array import Array


class Edge(NamedTuple):
    """Where a roll can lead."""

    then: int  # the number of a node, or of an end
    times: Array | None  # how many such rolls lead there from each pair; None if always one


@dataclass
class Node:
    """The states of a turn that have the same future."""

    total: int
    hold: Array | None  # the cells to which holding leads; None if the player always rolls
    holds: Array  # true where the player may hold, or once the choices are made, does
    rolls: Array  # true where the player may roll. It stops at the last such pair.
    likely: Array  # true where a turn can get this far, well short of where it is cut off
    ways: dict[float, list[Edge]]  # by chance
    needed: int = 0  # its worth is needed at this many pairs, the first ones
    last_to_need: list[int] = field(default_factory=list)  # these nodes


@dataclass
class TurnGraph:
    nodes: list[Node]  # each after those that it leads to, unless they loop; the start is last
    ends: list[Array]  # the cells to which a roll can end the turn, numbered after the nodes
    is_chosen: bool  # if not, the better move is made
    _choices: dict[int, Array] | None = None  # by node, while they are being noted

    def __post_init__(self) -> None:
        self.work = 0  # the additions in one play
        self.nodes[-1].needed = len(self.nodes[-1].holds)
        last_user, loops = {}, set()
        for number, node in enumerate(self.nodes):
            node.needed, node.last_to_need = max(node.needed, len(node.rolls)), []
            for then, _ in (way for ways in node.ways.values() for way in ways):
                self.work += len(node.rolls)
                if then < len(self.nodes):
                    self.nodes[then].needed = max(self.nodes[then].needed, len(node.rolls))
                    last_user[then] = number
                    if then >= number:
                        loops.add(then)
        for then in last_user.keys() - loops:
            self.nodes[last_user[then]].last_to_need.append(then)
        self._loops = sorted(loops)  # the nodes to which a roll can lead back
        self.first_guess = np.zeros(sum(self.nodes[number].needed for number in loops))

    def play(
        self, after: Array, guess: Array, most_for_a_pass: Array | float
    ) -> tuple[Array, Array]:
        """What the turn is worth at its start, given what each cell is worth `after` it.

        The worth of the nodes to which a roll can lead back is guessed. It returns a better guess.
        """
        worth = dict(enumerate((after.take(cells) for cells in self.ends), len(self.nodes)))
        for number in self._loops:
            size = self.nodes[number].needed
            worth[number], guess = guess[:size], guess[size:]
        for number, node in enumerate(self.nodes):
            value = _rolling(node, worth)
            if node.hold is not None:
                held = after.take(node.hold[: node.needed])
                if self.is_chosen:
                    np.copyto(value, held, where=node.holds[: node.needed])
                else:
                    if node is self.nodes[-1]:
                        held = np.minimum(held, most_for_a_pass)
                    if self._choices is not None:
                        self._choices[number] = _is_better(held, value, node)
                    np.maximum(value, held, out=value)
            worth[number] = value
            for done in node.last_to_need:
                del worth[done]
        return value, np.concatenate([guess, *(worth[number] for number in self._loops)])

    def worth(self, after: Array, most_for_a_pass: Array | float = np.inf) -> Array:
        """The same, with no guess left in it."""
        guess = self.first_guess
        if len(guess):
            guess = find_fixed_point(
                lambda guess: self.play(after, guess, most_for_a_pass)[1], guess
            )
        return self.play(after, guess, most_for_a_pass)[0]

    def chosen(self, after: Array, most_for_a_pass: Array | float) -> "TurnGraph":
        """This turn, with the better move fixed everywhere."""
        self._choices = choices = dict[int, Array]()
        self.worth(after, most_for_a_pass)
        self._choices = None
        nodes = [
            replace(node, holds=choices.get(n, node.holds)) for n, node in enumerate(self.nodes)
        ]
        return TurnGraph(nodes, self.ends, is_chosen=True)


def _rolling(node: Node, worth: dict[int, Array]) -> Array:
    """The sum of each way's chance times its worth. Most of the solver's time is spent here."""
    value = np.zeros(node.needed)
    total, last = value[: len(node.rolls)], 0.0
    for chance, ways in node.ways.items():
        if last:  # the sum so far is kept in units of the present chance, which saves multiplying
            total *= last / chance
        for then, times in ways:
            total += (
                worth[then][: len(total)] if times is None else worth[then][: len(total)] * times
            )
        last = chance
    total *= last
    return value


def _is_better(held: Array, rolled: Array, node: Node) -> Array:
    may_roll = np.zeros(len(held), bool)
    may_roll[: len(node.rolls)] = node.rolls
    is_better = ~may_roll | should_hold(held, rolled, node.total)
    chosen: Array = is_better & node.holds[: len(held)]
    return chosen
