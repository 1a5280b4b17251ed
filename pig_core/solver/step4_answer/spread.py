"""A turn's graph, laid out for one banked score: its worth under best play, and how it ends."""

from collections import defaultdict
from collections.abc import Callable
from operator import gt
from typing import NamedTuple, Protocol

from pig_core.solver.limits import NeverEnds
from pig_core.solver.step1_ask.rolls import Shift
from pig_core.solver.step2_draw.turns import Graph, Node

_SLOWEST = 500  # passes in which a turn that can go round in circles must be half over


class Chance(Protocol):
    def __getitem__(self, mine: int, /) -> float: ...


class Table(Protocol):
    """table[theirs][mine] is my chance to win when I have just ended my turn with these scores."""

    def __getitem__(self, theirs: int, /) -> Chance: ...


class Spread(NamedTuple):
    """How a turn ends, as chances."""

    win: float
    stay: float  # with the same scores
    holds: dict[int, float]  # by the total banked
    ends: dict[Shift, float]


def plan_for(graph: Graph, mine: int, target: int) -> "Plan":
    if mine not in graph.plans:
        graph.plans[mine] = Plan(graph, mine, target)
    plan: Plan = graph.plans[mine]
    return plan


class Plan:
    def __init__(self, graph: Graph, mine: int, target: int) -> None:
        self.graph, self.mine, self.target = graph, mine, target
        self.nodes = _in_play(graph, target - mine)
        self.places = {node: place for place, node in enumerate(self.nodes)}
        self.totals = [node.total for node in self.nodes]
        count = len(self.nodes)
        self._wins = [0.0] * count
        self._ends: list[list[tuple[float, Shift]]] = []
        # A value is kept for each place when free to hold, and `count` further on when not.
        self._steps: list[tuple[int, float, list[tuple[float, int]]]] = []
        for place, node in enumerate(self.nodes):
            bust, wipe, ends, onward = graph.nodes[node]
            self._ends.append([*ends, (wipe, (-mine, 0))] if wipe and mine else list(ends))
            leads = []
            for chance, child, must_roll in onward:
                to = self.places.get(child)
                if to is not None and (must_roll or mine + child.total < target):
                    leads.append((chance, to + count * must_roll))
                elif mine + child.total >= target:
                    self._wins[place] += chance
                else:
                    self._ends[place].append((chance, (child.total, 0)))
            self._steps.append((place, bust if mine else bust + wipe, leads))
        self._steps.reverse()
        self.shifts = {shift for ends in self._ends for _, shift in ends}
        self._values = [0.5] * (2 * count)
        self._spreads: dict[bytes, Spread] = {}
        loops = not graph.rising and any(
            to % count <= place for place, _, leads in self._steps for _, to in leads
        )
        self.half_life = self._half_life() if loops else 0

    @property
    def choices(self) -> set[int]:
        """The places where a roll can leave the player free to hold."""
        return {to for _, _, leads in self._steps for _, to in leads if to < len(self.nodes)}

    def worth(self, table: Table, theirs: int) -> Callable[[float], float]:
        """My chance from the first node, as a function of my chance after a bust."""
        fixed, steps, values, count = (
            self._fixed(table, theirs),
            self._steps,
            self._values,
            len(self.nodes),
        )
        holds = self._holds = self._holding(table, theirs)
        empty = [place for place, total in enumerate(self.totals) if not total]

        def once(after_bust: float) -> float:
            for place in empty:
                holds[place] = after_bust
            for place, bust, leads in steps:
                value = fixed[place] + bust * after_bust
                for chance, to in leads:
                    value += chance * values[to]
                values[place + count] = value
                values[place] = value if value > holds[place] else holds[place]
            return values[count]

        def until_settled(after_bust: float) -> float:
            while True:
                before = values[count:]
                once(after_bust)
                if (
                    max(map(abs, map(float.__sub__, before, values[count:]))) * self.half_life
                    < 1e-9
                ):
                    return values[count]

        return until_settled if self.half_life else once

    def chances(self, table: Table, theirs: int) -> tuple[list[float], list[float]]:
        """After rolling, and after holding, at each place."""
        self.worth(table, theirs)(table[theirs][self.mine])
        return self._values[len(self.nodes) :], self._holds

    def best_spread(self, table: Table, theirs: int) -> Spread:
        """A tie goes to holding, unless there is nothing to hold."""
        rolling, holding = self.chances(table, theirs)
        for place in range(len(holding) if self.half_life or not self.graph.rising else 0):
            holding[place] -= 1e-6 * (not self.totals[place])
        policy = bytes(map(gt, rolling, holding))
        if policy not in self._spreads:
            self._spreads[policy] = self.spread(policy.__getitem__, starts_rolling=True)
        return self._spreads[policy]

    def spread(self, rolls_at: Callable[[int], object], starts_rolling: bool = False) -> Spread:
        count, win, stay = len(self.nodes), 0.0, 0.0
        holds: dict[int, float] = defaultdict(float)
        ends: dict[Shift, float] = defaultdict(float)
        here = [0.0] * (2 * count)
        here[count * starts_rolling] = 1.0
        while sum(here) > 1e-13:
            for place, bust, leads in reversed(self._steps):
                if not (here[place] or here[place + count]):
                    continue
                choosing, rolling = here[place], here[place + count]
                here[place] = here[place + count] = 0.0
                if choosing + rolling < 1e-15:  # long forced chains would only lengthen the lists
                    continue
                if choosing and rolls_at(place):
                    rolling += choosing
                elif choosing:
                    holds[self.totals[place]] += choosing
                if rolling:
                    win += rolling * self._wins[place]
                    stay += rolling * bust
                    for chance, shift in self._ends[place]:
                        ends[shift] += rolling * chance
                    for chance, to in leads:
                        here[to] += rolling * chance
        return Spread(win, stay + holds.pop(0, 0.0) + ends.pop((0, 0), 0.0), holds, ends)

    def _holding(self, table: Table, theirs: int) -> list[float]:
        row, mine, need = table[theirs], self.mine, self.target - self.mine
        return [row[mine + total] if total < need else 1.0 for total in self.totals]

    def _fixed(self, table: Table, theirs: int) -> list[float]:
        """The part of each roll's worth that leaves these scores at once."""
        if not self.shifts:
            return self._wins
        fixed, mine, target = self._wins[:], self.mine, self.target
        for place, ends in enumerate(self._ends):
            for chance, shift in ends:  # `shifted`, written out: this is the solver's hot spot
                me, them = (mine + shift[0], theirs + shift[1]) if shift else (theirs, mine)
                if me >= target:
                    fixed[place] += chance
                elif them < target:
                    fixed[place] += chance * table[them][me]
        return fixed

    def _half_life(self) -> int:
        """How many passes halve any error: no player makes a turn last longer than by rolling."""
        count = len(self.nodes)
        left = [1.0] * count
        for passes in range(1, _SLOWEST):
            for place, _, leads in self._steps:
                left[place] = sum(chance * left[to % count] for chance, to in leads)
            if max(left) < 0.5:
                return passes
        raise NeverEnds("a turn can go on for ever, or nearly")


def shifted(mine: int, theirs: int, shift: Shift) -> tuple[int, int]:
    return (theirs, mine) if shift is None else (mine + shift[0], theirs + shift[1])


def _in_play(graph: Graph, need: int) -> list[Node]:
    """The nodes that a player meets before holding would win, in the graph's order."""
    waiting = [next(iter(graph.nodes))]
    met = set(waiting)
    while waiting:
        for _, child, must_roll in graph.nodes[waiting.pop()].onward:
            if child not in met and child in graph.nodes and (must_roll or child.total < need):
                met.add(child)
                waiting.append(child)
    return [node for node in graph.nodes if node in met]
