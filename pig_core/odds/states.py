"""The states that a turn goes through, and a way to visit all the likely ones."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from pig_core.dice import Faces
from pig_core.odds.limits import NeverEnds

NEGLIGIBLE = 1e-10  # a turn is not followed to a state that is less likely than this
_MOST_LAPS = 3000


class State(NamedTuple):
    """All that changes during a turn. The banked scores don't, so they are not part of it."""

    total: int = 0  # the turn total. It comes first, so that states sort by it.
    rolls: int = 0
    previous: Faces = ()
    memory: int = 0
    must_roll: bool = False
    next_dice: tuple[int, ...] = ()


START = State()


def follow_turn(
    start: State, chance: Any, visit: Callable[[State, Any], Iterable[tuple[State, Any]]]
) -> None:
    """Go through the states of a turn, the lowest totals first, with the chance to reach each.

    `visit` is given a state and that chance. It returns the states that come next, each with its
    share of the chance, or nothing where the turn is to be followed no further. A share that leads
    back to an earlier state waits for another lap. A chance may be an array, with one for each pair
    of scores.

    Where there are several ways to roll, any might be chosen, so `visit` gives shares for them all.
    That overstates the chances, which only means that more states are visited. But round a loop
    they could grow for ever, so such a state must pass on no more than a chance of 1 in all.
    """
    waiting = {start: chance}
    for _ in range(_MOST_LAPS):
        this_lap, next_lap = sorted(waiting), dict[State, Any]()
        while this_lap:
            state = heappop(this_lap)
            for to, share in visit(state, waiting.pop(state)):
                if to > state and to not in waiting:
                    heappush(this_lap, to)
                queue = waiting if to > state else next_lap
                queue[to] = queue[to] + share if to in queue else share
        if not next_lap:
            return
        waiting = next_lap
    raise NeverEnds("a turn can go on for ever, or nearly")
