"""Fill the table for a rule that reads no score, from the end of the game backward.

Scores only rise, wipes aside. So a pair of scores depends on higher pairs, which are already
known, and on itself: a bust hands the same two scores to the other player.
"""

from collections.abc import Callable
from functools import partial

from pig_core.solver.limits import NeverEnds
from pig_core.solver.step2_draw.turns import Graph
from pig_core.solver.step3_fill.compiled import BestTurn, compile_turns
from pig_core.solver.step3_fill.settle import Vector, settle
from pig_core.work import Work

# table[theirs][mine] is my chance to win when I have just ended my turn with these scores.
Table = list[list[float]]
Worth = Callable[[float], float]  # of a turn, given the chance after a bust

_TOLERANCE = 1e-7  # of the last step; what remains after that step is far smaller


def is_plain(graph: Graph) -> bool:
    """Whether every roll adds points, busts or wipes. Such a turn can be compiled."""
    return graph.rising and not any(branches.ends for branches in graph.nodes.values())


def has_wipes(graph: Graph) -> bool:
    return any(branches.wipe for branches in graph.nodes.values())


def fill_table(graph: Graph, target: int) -> Work[Table]:
    if all(must_roll for ways in graph.nodes.values() for _, _, must_roll in ways.onward):
        raise NeverEnds("nobody can ever bank a point")
    sweeper = _Sweeper((yield from compile_turns(graph.nodes, target)))
    if has_wipes(graph):
        yield from settle(sweeper.sweep, [0.5 * (1 - i / target) for i in range(target)])
    else:
        yield from sweeper.sweep([0.0] * target, 0.0)
    yield from require_no_passing(sweeper.table)
    return [row[:target] for row in sweeper.table]


def require_no_passing(table: Table) -> Work[None]:
    """A sweep assumes that a turn begins with a roll.

    Passing instead can only gain where it would gain for both players, and then there is no end.
    """
    scores = range(len(table))
    for mine in scores:
        if any(table[mine][theirs] + table[theirs][mine] > 1 + 1e-6 for theirs in scores):
            raise NeverEnds("at some scores both players do best to pass for ever")
        yield 1.0


def tolerance_for(error: float) -> float:
    return max(_TOLERANCE, min(error * 0.3, 1e-3))  # early sweeps may be rough


def balance(
    my_turn: Worth, their_turn: Worth, x: float, slope: float, lean: float, tolerance: float
) -> tuple[float, float, float, float]:
    """Solve one pair of scores, from a guess. Return x and y, and the slopes for the next guess.

    x is my chance after a bust and y is theirs. Each follows from the other, so look for the x
    that gives itself back: secant steps, kept inside a bracket.
    """
    least, most, step = 0.0, 1.0, 0.0
    last_gap = last_y = 0.0
    while True:
        y = 1 - my_turn(x)
        gap = 1 - their_turn(y) - x
        if step:
            slope, lean = min((gap - last_gap) / step, -1e-9), (y - last_y) / step
        step = -gap / slope
        if gap > 0:
            least = x
        else:
            most = x
        if not least <= x + step <= most:
            step = (least + most) / 2 - x
        x += step
        if abs(step) < tolerance:
            return x, y + lean * step, slope, lean
        last_gap, last_y = gap, y


class _Sweeper:
    def __init__(self, turns: list[BestTurn]) -> None:
        self.turns = turns
        target = len(turns)
        self.table = [[0.5] * target + [1.0] * target for _ in range(target)]
        self.slopes: dict[tuple[int, int], tuple[float, float]] = {}

    def sweep(self, wiped: Vector, error: float) -> Work[Vector]:
        """Solve every pair, given my chance after a wipe against each score."""
        turns, table, slopes = self.turns, self.table, self.slopes
        target = len(turns)
        tolerance = tolerance_for(error)
        for low in reversed(range(target)):
            done = (1 - (low + 1) / target) ** 3
            slope, lean = -1e-9, 0.0
            for high in reversed(range(low, target)):
                x = table[high][low]
                if (low, high) in slopes:
                    slope, lean = slopes[low, high]
                elif high + 1 < target:
                    x = table[high + 1][low] + table[high][low + 1] - table[high + 1][low + 1]
                    x = min(1.0, max(0.0, x))
                mine = partial(turns[low], table[high][low:], wiped[high])
                theirs = partial(turns[high], table[low][high:], wiped[low])
                x, y, slope, lean = balance(mine, theirs, x, slope, lean, tolerance)
                table[low][high], table[high][low] = y, x
                if error:
                    slopes[low, high] = slope, lean
                yield done
        return [row[0] for row in table]
