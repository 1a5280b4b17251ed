"""Once the choices are fixed, a turn is one short sum over the ways in which it can end.

Sweeping those sums costs far less than walking the turns. A duel is only this step.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter, mul
from typing import Any, NamedTuple

from pig_core.solver.step3_fill.settle import TOLERANCE, Vector, settle
from pig_core.work import Work, let_go

_SWEEPS_PER_GUESS = 3  # as making a better guess costs more than one of these sweeps


class Equation(NamedTuple):
    """values[place] = constant + stay * values[partner] + the sum of weights * values[then]

    The partner is the same scores with the other player to move. If `stay` is 0, there is none.
    """

    place: int
    constant: float
    stay: float
    weights: Sequence[float]
    then: Sequence[int]


class System:
    """Equations in pairs, from the end of the game backward. One with no partner stands twice."""

    def __init__(self) -> None:
        self._pairs: list[tuple[Any, ...]] = []  # each flat, as that is quickest to unpack
        self._too_early: set[int] = set()
        self._read: set[int] = set()

    def add(self, one: Equation, other: Equation) -> None:
        self._read.update(one.then, other.then)
        self._too_early.update(self._read.intersection((one.place, other.place)))
        self._pairs.append((*one[:4], _reader(one.then), *other[:4], _reader(other.then)))

    def solve_the_latest(self, values: Vector) -> None:
        _sweep(self._pairs[-1:], values)

    def solve(
        self, values: Vector, tolerance: float = TOLERANCE, most: float = 1.0, patient: bool = True
    ) -> Work[None]:
        """`values` has the first guess, and gets the result. It uses the equations up."""
        guessed = sorted(self._too_early)

        def sweep(guess: Vector, _error: float) -> Work[Vector]:
            for place, value in zip(guessed, guess, strict=True):
                values[place] = value
            for _ in range(_SWEEPS_PER_GUESS if guessed else 1):
                for start in range(0, len(self._pairs), 64):
                    _sweep(self._pairs[start : start + 64], values)
                    yield 0.0
            return [values[place] for place in guessed]

        yield from settle(sweep, [values[place] for place in guessed], most, tolerance, patient)
        yield from let_go(self._pairs)


def _reader(places: Sequence[int]) -> Callable[[Vector], Iterable[float]]:
    """The two extra places see to it that a tuple comes back. No weight goes with them."""
    return itemgetter(*places, 0, 0)


def _sweep(pairs: list[tuple[Any, ...]], values: Vector) -> None:
    for one, ours, stay, weights, read, other, theirs, back, others, read_other in pairs:
        ours += sum(map(mul, weights, read(values)))
        theirs += sum(map(mul, others, read_other(values)))
        leaves = 1 - stay * back
        if leaves > 1e-12:  # or else neither player can move, and there is nothing to solve
            values[one] = value = (ours + stay * theirs) / leaves
            values[other] = theirs + back * value


def find_stuck(onward: dict[int, Sequence[int]], ends: set[int]) -> Work[int | None]:
    """A place from which no path leads to any of `ends`, if there is one."""
    leading_to: dict[int, list[int]] = {}
    for count, (place, then) in enumerate(onward.items()):
        for each in then:
            leading_to.setdefault(each, []).append(place)
        if count % 8 == 0:
            yield 1.0
    can_end, waiting = set(ends), list(ends)
    for count, place in enumerate(waiting):
        new = set(leading_to.get(place, ())) - can_end
        can_end |= new
        waiting += new
        if count % 8 == 0:
            yield 1.0
    yield from let_go(leading_to)
    return next((place for place in onward if place not in can_end), None)
