"""Find when a player holds at each pair of scores, for the workshop's picture."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from pig_core.solver.grid import PLAYS_ON, Grid
from pig_core.solver.turn_graph import TurnGraph


class HoldKind(Enum):
    """Says why a player holds in a turn, or why there is no hold to show."""

    CHOOSES = auto()  # the player holds by choice, short of a win
    WINS = auto()  # the player holds only when that wins the game
    ROLLS_ON = auto()  # the player does not hold in any turn that is at all likely
    OVER = auto()  # the game has ended, so nobody has that turn
    UNKNOWN = auto()  # these scores were not solved, or no choice there makes any difference


class LowestHold(NamedTuple):
    """When a player first holds, in the turn that starts at one pair of scores."""

    kind: HoldKind
    total: int = 0  # the lowest at which the player holds, by choice or to win
    dice: int = 0  # how many the turn's first roll throws


class HoldMap(NamedTuple):
    """When a player holds, at each pair of scores below `size`."""

    size: int
    at: dict[tuple[int, int], LowestHold]  # by my score and theirs
    depends_on_the_round: bool


def lowest_holds(graph: TurnGraph, grid: Grid, stage: int, is_perfect: bool) -> list[LowestHold]:
    """Return the lowest total at which the player holds, for each pair that this graph starts from.

    The solver stops following a turn at the top of its grid, and where the turn has become too
    unlikely. Perfect play holds there only because it must, so those holds are left out.
    """
    results = np.append(grid.results(stage), PLAYS_ON)  # with the cell for "nowhere"
    lowest = [LowestHold(HoldKind.ROLLS_ON)] * len(graph.nodes[-1].may_hold)
    for node in sorted(graph.nodes, key=lambda node: -node.total):  # so the lowest is written last
        if node.held is None:
            continue
        pairs = np.flatnonzero(node.may_hold)
        wins = results[node.held[pairs]] == 1
        is_a_choice = ~wins
        if is_perfect:
            is_a_choice &= node.is_likely[pairs] & ~grid.layout.is_at_the_top(node.held[pairs])
        for kind, where in (HoldKind.WINS, wins), (HoldKind.CHOOSES, is_a_choice):
            hold = LowestHold(kind, node.total)
            for pair in pairs[where].tolist():
                lowest[pair] = hold
    for way in graph.nodes[-1].ways:
        for pair in np.flatnonzero(way.where).tolist():
            lowest[pair] = LowestHold(lowest[pair].kind, lowest[pair].total, way.move.dice)
    return lowest
