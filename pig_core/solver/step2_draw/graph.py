"""The graph of one turn. In Piglet, with 2 points needed, it is:

    node 0, total 0:  1/2 bust,  1/2 on to node 1
    node 1, total 1:  1/2 bust,  1/2 on to node 2
    node 2, total 2:  a leaf, where the player holds

Each node has two values: one when the player may hold there, and one when they must roll. Both are
kept in a list, and a *slot* is a place in that list: twice the node's number, plus 1 for must roll.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pig_core.rules import Faces
from pig_core.solver.step1_ask.terms import BUST, Change, State


class Point(NamedTuple):
    """What tells one state from another. States that the rule treats alike share a point."""

    rolls: int  # -1 where they are not being counted
    total: int
    row: int  # -1 at a leaf, where the rule is not asked
    previous: Faces = ()  # only where a strategy or a hold reads it


class Node(NamedTuple):
    state: State  # one of those that it stands for
    ends: tuple[tuple[float, int], ...]  # each a chance, and a place in `Graph.changes`
    onward: tuple[tuple[float, int], ...]  # each a chance, and a slot
    # The chance that a roll leads straight back here. The others are as if it had not.
    again: float
    hold: int  # where to find the value of holding here; at 0 is that of passing

    @property
    def is_leaf(self) -> bool:
        return not (self.ends or self.onward)


@dataclass(eq=False)
class Graph:
    """The start comes first, and each node before those that it leads to, apart from loops."""

    nodes: list[Node]
    bound: int  # the total from which there are only leaves and forced rolls
    is_rising: bool  # every roll that keeps the turn adds points, so the nodes are by total
    changes: list[Change]  # all that can end the turn: a bust, and the rest as the nodes have them
    numbers: dict[Point, int]  # of the nodes that can be relied on

    @cached_property
    def size(self) -> int:
        """In branches."""
        return sum(len(node.ends) + len(node.onward) for node in self.nodes)

    @property
    def only_busts(self) -> bool:
        """No roll changes a banked score."""
        return self.changes == [BUST]

    @cached_property
    def only_climbs(self) -> bool:
        """It is rising, and no roll is forced."""
        return self.is_rising and not any(slot % 2 for slot in self.slots_reached)

    def changes_below(self, total: int) -> list[Change]:
        """In a rising graph, those that can end the turn before it comes to this total."""
        return self.changes[: bisect_left(self._first_totals, total)]

    @cached_property
    def _first_totals(self) -> list[int]:
        first = {0: 0}
        for node in self.nodes:
            for _, change in node.ends:
                first.setdefault(change, node.state.total)
        return list(first.values())

    @cached_property
    def totals(self) -> list[int]:
        return [node.state.total for node in self.nodes]

    @cached_property
    def own_holds(self) -> list[int]:
        """Where to find the value of each hold that a player can choose, apart from a pass."""
        free = {slot // 2 for slot in self.slots_reached if slot % 2 == 0}
        return [self.nodes[node].hold for node in free if self.nodes[node].hold]

    @cached_property
    def slots_reached(self) -> set[int]:
        return {slot for node in self.nodes for _, slot in node.onward}

    @cached_property
    def loop_slots(self) -> list[int]:
        """Those that a later node leads back to."""
        if self.is_rising:
            return []
        numbered = enumerate(self.nodes)
        return sorted({to for at, node in numbered for _, to in node.onward if to // 2 <= at})

    @cached_property
    def chance_to_reach(self) -> list[float]:
        """For each node, if the player always rolls, and leaving out loops."""
        reach = [1.0] + [0.0] * (len(self.nodes) - 1)
        for number, node in enumerate(self.nodes):
            for chance, slot in node.onward:
                if slot // 2 > number:
                    reach[slot // 2] += reach[number] * chance
        return reach
