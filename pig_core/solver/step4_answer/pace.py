"""How many turns a player alone needs to score some points."""

from typing import NamedTuple

from pig_core.solver.step4_answer.spread import Plan
from pig_core.work import Work

_FARTHEST = 1000  # steps of need that are worked out; beyond them the line goes straight on


class Pace(NamedTuple):
    unit: int  # points to a step
    means: list[float]  # by steps needed
    scatter: float  # the variance of the number of turns, for each turn

    def turns(self, need: int) -> float:
        steps, means = -(-need // self.unit), self.means
        if steps < len(means):
            return means[steps]
        return means[-1] + (steps + 1 - len(means)) * max(means[-1] - means[-101], 1e-6) / 100


class _Way(NamedTuple):
    """A turn of holding at one total."""

    moves: float  # the chance that it changes the score
    wipe: float
    gains: list[tuple[float, int]]


def find_pace(plan: Plan, target: int, unit: int) -> Work[Pace]:
    """For each need, take the total to hold at that finishes soonest on average."""
    totals = sorted({plan.totals[place] for place in plan.choices} - {0}) or [1]
    risks = [plan.graph.nodes[node].wipe for node in plan.nodes]
    ways = []
    for total in totals[:40] + totals[40 :: len(totals) // 24 + 1]:
        for most_risk in sorted({min(risks), max(risks)}):  # it may pay to stop short of a wipe
            ways.append(
                _way(
                    plan,
                    unit,
                    [t < total and r <= most_risk for t, r in zip(plan.totals, risks, strict=True)],
                )
            )
            yield 0.0
    last = min(-(-target // unit), _FARTHEST)
    restart = 0.0  # the mean from 0, where a wipe leads
    for _ in range(5 if any(risks) else 1):
        # The mean is `own`, plus the chance of a wipe times `restart`.
        own, clean, means = [0.0] * (last + 1), [1.0] * (last + 1), [0.0] * (last + 1)
        chosen, best = [], 0
        for need in range(1, last + 1):
            near = range(max(0, best - 4), min(len(ways), best + 5))
            means[need], best = min(
                ((1 + ways[n].wipe * restart + _ahead(ways[n], means, need)) / ways[n].moves, n)
                for n in (near if need * unit > totals[-1] else range(len(ways)))
            )
            chosen.append(way := ways[best])
            own[need] = (1 + _ahead(way, own, need)) / way.moves
            clean[need] = _ahead(way, clean, need) / way.moves
            yield 0.0
        restart = own[last] / max(clean[last], 1e-6)
    means = [turns + (1 - safe) * restart for turns, safe in zip(own, clean, strict=True)]
    squares = [0.0] * (last + 1)
    for need, way in enumerate(chosen, 1):
        squares[need] = (2 * means[need] - 1 + _ahead(way, squares, need)) / way.moves
    variance = squares[last] / max(clean[last], 1e-6) - means[last] ** 2
    return Pace(unit, means, max(variance / means[last], 0.05))


def _way(plan: Plan, unit: int, rolls_at: list[bool]) -> _Way:
    _, _, holds, ends = plan.spread(rolls_at.__getitem__, starts_rolling=True)
    wipe = ends.pop((-plan.mine, 0), 0.0)
    # Points taken from the opponent count as points gained. Other setbacks count as busts.
    leads = [*holds.items(), *((shift[0] - shift[1], p) for shift, p in ends.items() if shift)]
    gains = [(chance, max(1, round(lead / unit))) for lead, chance in leads if lead > 0]
    gains = [gain for gain in gains if gain[0] > 1e-5] or [(1e-5, 1)]
    return _Way(wipe + sum(chance for chance, _ in gains), wipe, gains)


def _ahead(way: _Way, line: list[float], need: int) -> float:
    return sum([chance * line[need - gain if need > gain else 0] for chance, gain in way.gains])
