"""How many turns a player alone needs to score some points."""

from collections.abc import Callable
from typing import NamedTuple

from pig_core.solver.step1_ask.terms import WIPE
from pig_core.solver.step2_draw.turns import Turn
from pig_core.solver.step3_fill.spread import spread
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


def find_pace(turn: Turn, target: int, unit: int) -> Work[Pace]:
    """For each need, take the total to hold at that finishes soonest on average."""
    graph, changes = turn.graph, turn.graph.changes
    totals = sorted({graph.totals[slot // 2] for slot in graph.slots_reached if slot % 2 == 0})
    totals = [total for total in totals if 0 < total < graph.bound] or [1]
    risks = [sum(p for p, change in node.ends if changes[change] == WIPE) for node in graph.nodes]
    of_rolls = [risk for risk, node in zip(risks, graph.nodes, strict=True) if not node.is_leaf]
    ways = []
    for total in totals[:40] + totals[40 :: len(totals) // 24 + 1]:
        # It may pay to stop short of a roll that can wipe.
        for most_risk in sorted({min(of_rolls), max(of_rolls)}):
            nodes = zip(graph.totals, risks, strict=True)
            ways.append(_way(turn, unit, [t < total and r <= most_risk for t, r in nodes]))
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


def leads_of(turn: Turn, rolls_at: Callable[[int], bool]) -> tuple[float, list[tuple[int, float]]]:
    """The chance that a turn wipes the score, and of each other change to the lead."""
    holds, ends = spread(turn.graph, rolls_at, starts_rolling=True)
    mine, theirs, _ = turn.scores
    ways = [(turn.after_holding(node), chance) for node, chance in holds.items()]
    wipe = 0.0
    for number, chance in ends.items():
        if turn.graph.changes[number] == WIPE:
            wipe += chance
        else:
            ways.append((turn.graph.changes[number].apply(mine, theirs), chance))
    return wipe, [((me - mine) - (them - theirs), chance) for (me, them), chance in ways]


def _way(turn: Turn, unit: int, rolls_at: list[bool]) -> _Way:
    wipe, leads = leads_of(turn, rolls_at.__getitem__)
    # Points taken from the opponent count as points gained. Other setbacks count as busts.
    gains = [(chance, max(1, round(lead / unit))) for lead, chance in leads if lead > 0]
    gains = [gain for gain in gains if gain[0] > 1e-5] or [(1e-5, 1)]
    return _Way(wipe + sum(chance for chance, _ in gains), wipe, gains)


def _ahead(way: _Way, line: list[float], need: int) -> float:
    return sum([chance * line[need - gain if need > gain else 0] for chance, gain in way.gains])
