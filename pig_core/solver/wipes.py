"""Wipes send a score back to 0, so a sweep from the end of the game needs its own result.

It starts from a guess of the chances after a wipe and is repeated until the guess holds.
"""

from collections.abc import Callable
from math import log, sqrt
from operator import mul

from pig_core.solver.work import Unsolvable, Work

Vector = list[float]

TOLERANCE = 2e-8
_MEMORY = 8
_MAX_SWEEPS = 300


def settle(sweep: Callable[[Vector, float], Work[Vector]], guess: Vector) -> Work[None]:
    """Repeat `sweep(guess, last_error)` until it returns what it was given."""
    history: list[tuple[Vector, Vector]] = []
    error, done = 1.0, 0.0
    for _ in range(_MAX_SWEEPS):
        work = sweep(guess, error)
        try:
            while True:
                yield done + next(work) * min(0.08, (1 - done) / 2)
        except StopIteration as stop:
            result: Vector = stop.value
        miss = _minus(result, guess, 1.0)
        error = max(map(abs, miss), default=0.0)
        if error < TOLERANCE:
            return
        done = max(done + min(0.08, (1 - done) / 2), log(error) / log(TOLERANCE))
        guess = _extrapolate(result, miss, history)
        history = [(result, miss), *history][:_MEMORY]
    raise Unsolvable("the chances after a wipe do not settle")


def _extrapolate(result: Vector, miss: Vector, history: list[tuple[Vector, Vector]]) -> Vector:
    """Anderson acceleration: mix recent results in the way that best cancels their misses."""
    basis: list[tuple[Vector, Vector]] = []
    changes = [(_minus(result, r, 1.0), _minus(miss, m, 1.0)) for r, m in history]
    for shift, change in changes:
        size = _length(change)
        for other_shift, other in basis:
            overlap = sum(map(mul, change, other))
            shift, change = _minus(shift, other_shift, overlap), _minus(change, other, overlap)
        length = _length(change)
        if length > size * 1e-4:  # otherwise it adds nothing but noise
            shift, change = [x / length for x in shift], [x / length for x in change]
            basis.append((shift, change))
            result = _minus(result, shift, sum(map(mul, miss, change)))
    return [min(1.0, max(0.0, chance)) for chance in result]


def _minus(first: Vector, second: Vector, times: float) -> Vector:
    return [a - times * b for a, b in zip(first, second, strict=True)]


def _length(vector: Vector) -> float:
    return sqrt(sum(map(mul, vector, vector)))
