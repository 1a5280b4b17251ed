"""Find when a player holds at each pair of scores, for the workshop's picture."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from pig_core.odds.stored import Layout
from pig_core.solver.score_array import Array
from pig_core.solver.turn_graph import TurnGraph


class HoldKind(Enum):
    """What there is to say of the turn that starts at one pair of scores."""

    CHOOSES = auto()  # the player holds by choice, short of a win
    WINS = auto()  # the player holds only when that wins the game
    ROLLS_ON = auto()  # the player does not hold in any turn that is at all likely
    OVER = auto()  # the game has ended, so nobody has that turn
    UNKNOWN = auto()  # these scores were not solved, or no choice there makes any difference


class LowestHold(NamedTuple):
    kind: HoldKind
    total: int = 0  # the lowest at which the player holds, by choice or to win


class HoldMap(NamedTuple):
    """When a player holds, at the scores below `size`."""

    size: int
    at: dict[tuple[int, int], LowestHold]  # by my score and theirs
    depends_on_the_round: bool


def lowest_holds(
    turn: TurnGraph, results: Array, layout: Layout, is_perfect: bool
) -> list[LowestHold]:
    """Return where the player first holds, for each pair of scores that this turn starts from.

    The solver stops following a turn at the top of its grid, and where the turn has become too
    unlikely. Perfect play holds there only because it must, so those holds are left out.
    """
    lowest = [LowestHold(HoldKind.ROLLS_ON)] * len(turn.nodes[-1].holds)
    for node in sorted(turn.nodes, key=lambda node: -node.total):
        if node.hold is None:
            continue
        places = np.flatnonzero(node.holds)
        wins = results[node.hold[places]] == 1
        is_a_choice = ~wins
        if is_perfect:
            is_a_choice &= node.likely[places] & ~layout.is_at_the_top(node.hold[places])
        for kind, where in (HoldKind.WINS, wins), (HoldKind.CHOOSES, is_a_choice):
            hold = LowestHold(kind, node.total)
            for place in places[where].tolist():
                lowest[place] = hold
    return lowest
