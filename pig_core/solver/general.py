"""Fill the table for any rule: turns that differ with the scores, circle, or move the scores.

Pairs of scores are solved in falling order of their sum. Where a turn can keep that sum the same,
the pairs that share it are repeated until they settle. Where it can lower the sum, all are.
"""

from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step3_fill.settle import Vector, settle
from pig_core.solver.step3_fill.sweep import Table, balance, require_no_passing, tolerance_for
from pig_core.solver.step4_answer.chain import Chain, best_side
from pig_core.solver.step4_answer.spread import Plan, plan_for
from pig_core.work import Work, part

Pair = tuple[int, int]


def fill_any_table(turn: Turn) -> Work[Table]:
    target = turn.target
    plans: dict[Pair, Plan] = {}
    by_sum: list[list[Pair]] = [[] for _ in range(2 * target - 1)]
    for mine in range(target):
        for theirs in range(target):
            plans[mine, theirs] = plan_for((yield from turn.graph(mine, theirs)), mine, target)
            if mine <= theirs:
                by_sum[mine + theirs].append((mine, theirs))
            yield 0.0
    sweeper = _Sweeper(plans, target)
    changes = {plan: {sum(shift or ()) for shift in plan.shifts} for plan in set(plans.values())}
    if any(change < 0 for each in changes.values() for change in each):
        pairs = [pair for pairs in reversed(by_sum) for pair in pairs]
        yield from part(sweeper.repeat(pairs), 0, 0.9)
    else:
        for total, pairs in reversed(list(enumerate(by_sum))):
            circles = any(0 in changes[plans[p]] | changes[plans[p[1], p[0]]] for p in pairs)
            work = sweeper.repeat(pairs) if circles else sweeper.once(pairs, 0.0)
            for _ in work:
                yield 0.9 * (1 - total / len(by_sum)) ** 2
    yield from part(require_no_passing(sweeper.table), 0.9, 0.9)
    # Chances that hold up each other in a game that never ends would mean nothing.
    side = best_side(turn, sweeper.table)
    yield from part(Chain(side, side).explore(), 0.9, 1)
    return sweeper.table


class _Sweeper:
    def __init__(self, plans: dict[Pair, Plan], target: int) -> None:
        self.plans, self.target = plans, target
        self.table = [[0.5] * target for _ in range(target)]
        self.slopes: dict[Pair, tuple[float, float]] = {}

    def repeat(self, pairs: list[Pair]) -> Work[None]:
        """Until these pairs, which depend on each other, give themselves back."""
        table, cells = self.table, [cell for pair in pairs for cell in {pair, pair[::-1]}]

        def sweep(guess: Vector, error: float) -> Work[Vector]:
            for (theirs, mine), chance in zip(cells, guess, strict=True):
                table[theirs][mine] = chance
            yield from self.once(pairs, error)
            return [table[theirs][mine] for theirs, mine in cells]

        return settle(sweep, [self._guess(*cell) for cell in cells])

    def once(self, pairs: list[Pair], error: float) -> Work[None]:
        table, plans, tolerance = self.table, self.plans, tolerance_for(error)
        slopes = -1e-9, 0.0
        for count, (low, high) in enumerate(pairs):
            x = table[high][low] if (low, high) in self.slopes else self._guess(high, low)
            turns = plans[low, high].worth(table, high), plans[high, low].worth(table, low)
            x, y, *slope = balance(*turns, x, *self.slopes.get((low, high), slopes), tolerance)
            table[low][high], table[high][low] = y, x
            slopes = self.slopes[low, high] = slope[0], slope[1]
            yield count / len(pairs)

    def _guess(self, theirs: int, mine: int) -> float:
        if max(mine, theirs) + 1 == self.target:
            return 0.5
        above, below = self.table[theirs + 1], self.table[theirs]
        return min(0.99, max(0.01, above[mine] + below[mine + 1] - above[mine + 1]))
