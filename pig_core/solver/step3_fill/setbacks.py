"""Finish the tables of a game in which a turn can lead to lower scores, such as by a wipe.

A sweep has not yet come to those scores, so it goes by a guess, and must be repeated.
"""

from collections import defaultdict
from functools import cache

from pig_core.odds.limits import NeverEnds, Unsolvable
from pig_core.solver.step3_fill.best import PASSES
from pig_core.solver.step3_fill.equations import Equation, System, find_stuck
from pig_core.solver.step3_fill.layout import LeadLayout
from pig_core.solver.step3_fill.settle import TOLERANCE, Vector, settle
from pig_core.solver.step3_fill.spread import Spread
from pig_core.solver.step3_fill.sweep import EXACT, Sweeper
from pig_core.work import Work, let_go, part

_ROUGH = 1e-2
_NO_BETTER = 5e-6  # once new choices move no chance this far, they are within a hair of best
_MOST_ROUNDS = 100
_SHARE_OF_A_ROUND = 0.25  # in the time that is left


def cells_read_too_early(sweeper: Sweeper) -> Work[set[int]]:
    """Those that a turn can lead to, and that a sweep comes to no sooner than that turn."""
    layout, puzzle = sweeper.layout, sweeper.puzzle
    if isinstance(layout, LeadLayout):
        return {layout.cell(0, 0)}  # a tie, which a turn at any lead can end in
    found: set[int] = set()
    if puzzle.is_simple and puzzle.plan(0, 0, 0).graph.only_busts:
        return found
    sums = [cell // layout.width + cell % layout.width for cell in range(layout.size)]
    for mine, theirs in layout.pairs():
        if puzzle.can_be_to_move(mine, theirs):
            graph, ends, holds = puzzle.plan(sweeper.first, mine, theirs)
            cells = [*ends[1:], *(holds[slot] for slot in graph.own_holds if holds)]
            found.update([cell for cell in cells if sums[cell] <= mine + theirs])
        yield 0.0
    return found


def repeat_sweeps(sweeper: Sweeper, cells: set[int]) -> Work[None]:
    """For few such cells, as with wipes. About ten sweeps settle them."""
    offsets = {phase * sweeper.layout.size for phase in (sweeper.first, sweeper.second)}
    places, tables = sorted(offset + cell for offset in offsets for cell in cells), sweeper.tables

    def sweep(guess: Vector, error: float) -> Work[Vector]:
        for place, chance in zip(places, guess, strict=True):
            tables[place] = chance
        tolerance = max(EXACT, min(error * 0.3, 1e-3))  # a rough guess needs only a rough sweep
        yield from sweeper.sweep_repeating_phases(tolerance, will_repeat=True)
        misses = (abs(tables[place] - chance) for place, chance in zip(places, guess, strict=True))
        if tolerance > 10 * EXACT and max(misses) < TOLERANCE:  # but this one is the last
            yield from sweeper.sweep_repeating_phases(EXACT, will_repeat=True)
        return [tables[place] for place in places]

    return settle(sweep, [tables[place] for place in places])


class FixedChoices:
    """For many such cells, as with a penalty. That would take fifty sweeps.

    So this is policy iteration: walk each turn once to fix its choices, solve the short sums that
    those give, and do both again until no choice changes for the better.
    """

    def __init__(self, sweeper: Sweeper) -> None:
        self._sweeper, self._layout, self._tables = sweeper, sweeper.layout, sweeper.tables
        self.known: dict[int, tuple[Spread, Equation]] = {}  # by place
        self._shared = cache(tuple[float, ...])  # equal weights, which makes sweeps quicker
        self._error = 0.0

    def settle(self) -> Work[None]:
        sweeper, done = self._sweeper, 0.05
        yield from part(sweeper.sweep_repeating_phases(_ROUGH, will_repeat=False), 0, done)
        for _ in range(_MOST_ROUNDS):
            then = done + (1 - done) * _SHARE_OF_A_ROUND
            halfway = (done + then) / 2
            system = yield from part(self._fix_choices(), done, halfway)
            is_last = self._error < _NO_BETTER
            tolerance = TOLERANCE if is_last else max(self._error * 0.1, TOLERANCE)
            done = 1 if is_last else then
            yield from part(system.solve(self._tables, tolerance, patient=is_last), halfway, done)
            if is_last:
                return
        raise Unsolvable("the chances after a setback do not settle")

    def require_an_end(self) -> Work[None]:
        """Chances that only hold each other up, in a game that never ends, would mean nothing."""
        layout, phases = self._layout, self._sweeper.phases

        def is_an_end(place: int) -> bool:
            """At the table's edge the scores can't rise, though in a real game they would."""
            return (
                bool(self._sweeper.is_over[place]) or max(layout.scores_at(place)[1:]) == layout.top
            )

        onward: dict[int, list[int]] = {}
        ends, waiting = set[int](), [layout.place(self._sweeper.second, 0, 0)]
        while waiting:
            place = waiting.pop()
            if place in onward or place in ends:
                continue
            if is_an_end(place):
                ends.add(place)
            else:
                before, theirs, mine = layout.scores_at(place)
                phase = phases.after(before)
                equation = self.known[place][1] if place in self.known else None
                equation = equation or self._equation(phase, mine, theirs, place)
                onward[place] = [*equation.then]
                if equation.stay:
                    onward[place].append(layout.place(phase, mine, theirs))
                waiting += [then for then in onward[place] if then not in onward]
                yield 1.0
        stuck = yield from find_stuck(dict(onward), ends)
        yield from let_go(onward)
        if stuck is not None:
            _, theirs, mine = layout.scores_at(stuck)
            raise NeverEnds(f"from {mine} to {theirs} the players can never finish the game")

    def _fix_choices(self) -> Work[System]:
        sweeper, layout, system = self._sweeper, self._layout, System()
        first, second, self._error = sweeper.first, sweeper.second, 0.0
        for count, (mine, theirs) in enumerate(layout.pairs(once_each=first == second)):
            # Each turn gives the other player's chance from just before it.
            turns = (
                (first, mine, theirs, layout.place(second, theirs, mine)),
                (second, theirs, mine, layout.place(first, mine, theirs)),
            )
            equations = [self._equation(*turn) for turn in turns if not sweeper.is_over[turn[3]]]
            if equations:
                system.add(equations[0], equations[-1])
                system.solve_the_latest(self._tables)  # so the next turns choose by fresh chances
            if sweeper.best.to_compile:
                yield from sweeper.best.compile()
            yield sweeper.progress_after(count)
        return system

    def _equation(self, phase: int, mine: int, theirs: int, place: int) -> Equation:
        sweeper, layout = self._sweeper, self._layout
        plan, offset = sweeper.puzzle.plan(phase, mine, theirs), phase * layout.size
        here = offset + layout.cell(mine, theirs)
        worth, ways = sweeper.best.choose(plan, phase, mine, theirs)
        if sweeper.is_over[here] and self._tables[here] > worth:
            worth, ways = self._tables[here], PASSES
        self._error = max(self._error, abs(1 - worth - self._tables[place]))
        if place in self.known and self.known[place][0] is ways:
            return self.known[place][1]

        # Their chance is 1 less mine, so each way to end counts against it.
        nodes, room = plan.graph.nodes, layout.room(mine, theirs)
        weights = defaultdict[int, float](float)
        for node, chance in ways.holds.items():
            hold = nodes[node].hold
            weights[offset + plan.holds[hold] if plan.holds else here + min(hold, room)] -= chance
        for change, chance in ways.ends.items():
            weights[offset + plan.ends[change]] -= chance
        stay = 0.0 if sweeper.is_over[here] else weights.pop(here, 0.0)
        equation = Equation(place, 1.0, stay, self._shared(tuple(weights.values())), tuple(weights))
        self.known[place] = ways, equation
        return equation
