"""With both players' choices fixed, a game is a Markov chain over the starts of turns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pig_core.odds.limits import NeverEnds
from pig_core.solver.step3_fill.equations import Equation, System, find_stuck
from pig_core.solver.step4_answer.sides import Played, Side, Start
from pig_core.work import Work, let_go

_TURN = 1e-4  # what a turn counts for while lengths are summed, to keep them below 1
_HIGHEST_TIE = 300  # above the target. Extra rounds could climb for ever, so they are held there.


class _Link(NamedTuple):
    """One turn of the chain."""

    side: int
    start: Start
    played: Played
    stay: float  # the chance that the same scores are handed over, where they can come back
    partner: int  # the number of the turn that they are handed to
    chances: list[float]
    then: list[int]  # the number of the next turn, for each of those chances


class Chain:
    """First `explore`, and then ask one question."""

    def __init__(self, first: Side, second: Side) -> None:
        self._sides, self._phases = (first, second), first.phases
        self._links: list[_Link] = []
        self._order: list[int] = []  # from the end of the game backward

    def explore(self) -> Work[None]:
        """Find every turn that can come up, and refuse a game that can get stuck."""
        phases = self._phases
        found = [(0, Start(0, 0, 0)), (1, Start(0, 0, 0))]
        numbers: dict[tuple[int, ...], int] = {(side, *start): side for side, start in found}
        expected = phases.count * phases.target**2  # each side comes to about half of all scores
        for side, start in found:
            player = self._sides[side]
            played = player.played.get(start) or (yield from player.play(start))
            other, phase = 1 - side, phases.after(start.phase)
            stay, partner, chances, then = 0.0, -1, [], []
            for (mine, theirs), chance in played.then.items():
                excess = max(0, min(mine, theirs) - phases.target - _HIGHEST_TIE)
                key = other, phase, theirs - excess, mine - excess
                if key not in numbers:
                    numbers[key] = len(found)
                    found.append((other, Start(*key[1:])))
                if (mine, theirs) == start[1:] and start.phase >= phases.first_repeating:
                    stay, partner = chance, numbers[key]
                else:
                    chances.append(chance)
                    then.append(numbers[key])
            self._links.append(_Link(side, start, played, stay, partner, chances, then))
            yield len(self._links) / max(expected, len(found) + 1)
        yield from let_go(numbers)
        yield from self._put_in_order()
        yield from self._require_an_end()

    def first_wins(self) -> Work[tuple[float, float]]:
        """When it starts, and when it does not."""
        return self._expect(lambda link: link.played.loss if link.side else link.played.win)

    def turns(self) -> Work[float]:
        """The average length of a game that the first side starts."""
        lengths = yield from self._expect(lambda _: _TURN, most=float("inf"))
        return lengths[0] / _TURN

    def _stage(self, number: int) -> tuple[int, int]:
        """How far into the game a turn is."""
        start = self._links[number].start
        return min(start.phase, self._phases.first_repeating), start.mine + start.theirs

    def _put_in_order(self) -> Work[None]:
        by_stage: dict[tuple[int, int], list[int]] = {}
        for number in range(len(self._links)):
            by_stage.setdefault(self._stage(number), []).append(number)
            if number % 256 == 0:
                yield 1.0
        self._order = [number for stage in sorted(by_stage)[::-1] for number in by_stage[stage]]

    def _require_an_end(self) -> Work[None]:
        onward: dict[int, Sequence[int]] = {}
        ends = set()
        for number, link in enumerate(self._links):
            onward[number] = [*link.then, link.partner]
            if link.played.win or link.played.loss:
                ends.add(number)
            if number % 256 == 0:
                yield 1.0
        stuck = yield from find_stuck(onward, ends)
        yield from let_go(onward)
        if stuck is not None:
            _, mine, theirs = self._links[stuck].start
            raise NeverEnds(f"from {mine} to {theirs} the players can never finish the game")

    def _expect(
        self, own: Callable[[_Link], float], most: float = 1.0
    ) -> Work[tuple[float, float]]:
        """The expected sum of what each turn yields, for each side starting."""
        system, added = System(), set()

        def equation(number: int) -> Equation:
            link = self._links[number]
            return Equation(number, own(link), link.stay, link.chances, link.then)

        for count, number in enumerate(self._order):
            partner = self._links[number].partner
            if partner < 0:
                partner = number
            if not (number in added and partner in added):
                system.add(equation(number), equation(partner))
                added |= {number, partner}
            if count % 128 == 0:
                yield 0.0
        values = [0.5 if most == 1 else 0.0] * len(self._links)
        yield from system.solve(values, most=most)
        yield from let_go(self._links)
        return values[0], values[1]
