"""The mean score of a turn for each number to hold at, as far out as is worth showing."""

from pig_core.odds.limits import Unsolvable
from pig_core.odds.one_turn import OneTurn, mean, peaks

_RANGES = 50, 100, 200, 400, 1000  # the first that has the peak well inside it is shown


def means(turn: OneTurn) -> dict[int, float]:
    found: dict[int, float] = {}
    for highest in _RANGES:
        step = max(1, highest // 100)
        try:
            wider = {n: mean(turn.chances(n)) for n in range(step, highest + 1, step)}
        except Unsolvable:
            if not found:
                raise
            break
        best = peaks(found | wider)
        if found and best[-1] == highest and best[0] <= max(found):  # it has levelled off
            break
        found = wider
        if peaks(found)[-1] <= 0.7 * highest:
            break
    return found
