"""Wipes and other setbacks lower a score, so a sweep from the end of the game needs its own result.

It starts from a guess of the chances after a setback and is repeated until the guess holds.
"""

from collections.abc import Callable
from math import log, sqrt
from operator import mul

from pig_core.solver.limits import Unsolvable
from pig_core.work import Work, part

Vector = list[float]

TOLERANCE = 2e-8
_MEMORY = 8
_MAX_SWEEPS = 300


def settle(
    sweep: Callable[[Vector, float], Work[Vector]], guess: Vector, most: float = 1.0
) -> Work[None]:
    """Repeat `sweep(guess, last_error)` until it returns what it was given."""
    history: list[tuple[Vector, Vector]] = []
    error, done = 1.0, 0.0
    for _ in range(_MAX_SWEEPS):
        then = done + min(0.08, (1 - done) / 2) if guess else 1.0
        result = yield from part(sweep(guess, error), done, then)
        miss = _minus(result, guess, 1.0)
        error = max(map(abs, miss), default=0.0)
        if error < TOLERANCE:
            return
        done = max(then, log(error) / log(TOLERANCE))
        mixed = yield from part(_extrapolate(result, miss, history), done, done)
        guess = [min(most, max(0.0, chance)) for chance in mixed]
        history = [(result, miss), *history][:_MEMORY]
    raise Unsolvable("the chances after a setback do not settle")


def _extrapolate(
    result: Vector, miss: Vector, history: list[tuple[Vector, Vector]]
) -> Work[Vector]:
    """Anderson acceleration: mix recent results in the way that best cancels their misses."""
    basis: list[tuple[Vector, Vector]] = []
    mixed = result
    for earlier, earlier_miss in history:
        shift, change = _minus(result, earlier, 1.0), _minus(miss, earlier_miss, 1.0)
        size = _length(change)
        for other_shift, other in basis:
            overlap = sum(map(mul, change, other))
            shift, change = _minus(shift, other_shift, overlap), _minus(change, other, overlap)
            yield 0.0
        length = _length(change)
        if length > size * 1e-4:  # otherwise it adds nothing but noise
            shift, change = [x / length for x in shift], [x / length for x in change]
            basis.append((shift, change))
            mixed = _minus(mixed, shift, sum(map(mul, miss, change)))
    return mixed


def _minus(first: Vector, second: Vector, times: float) -> Vector:
    return [a - times * b for a, b in zip(first, second, strict=True)]


def _length(vector: Vector) -> float:
    return sqrt(sum(map(mul, vector, vector)))
