"""Repeat a sweep until it gives back what it was given.

A wipe or any other setback leads to lower scores, which a sweep from the end of the game has not
yet come to. So it starts from a guess for those, and each sweep gives a better guess.
"""

from collections.abc import Callable
from math import log
from operator import mul, sub
from typing import NamedTuple

from pig_core.odds.limits import Unsolvable
from pig_core.work import Work, part

Vector = list[float]

TOLERANCE = 2e-8
_REMEMBERED = 8  # sweeps
_MOST_SWEEPS, _FEW_SWEEPS = 400, 30
_SHARE_OF_A_SWEEP = 0.07  # in the time that is left, unless the error shows that it was more


class _Sweep(NamedTuple):
    result: Vector
    miss: Vector  # the result, less the guess that gave it
    overlaps: list[float]  # of its miss with that of each earlier sweep, and last with itself


def settle(
    sweep: Callable[[Vector, float], Work[Vector]],
    guess: Vector,
    most: float = 1.0,
    tolerance: float = TOLERANCE,
    patient: bool = True,
) -> Work[None]:
    """`sweep` is given the guess, and how far out the last one was.

    If it is not `patient`, it stops early with what it has.
    """
    history: list[_Sweep] = []
    error, worst, done = 1.0, 0.0, 0.0
    for _ in range(_MOST_SWEEPS if patient else _FEW_SWEEPS):
        then = done + (1 - done) * _SHARE_OF_A_SWEEP if guess else 1.0
        result = yield from part(sweep(guess, error), done, then)
        miss = list(map(sub, result, guess))
        error = max(map(abs, miss), default=0.0)
        if error < tolerance:
            return
        worst = max(worst, error)
        done = max(then, _progress_at(error, worst, tolerance))
        history = [*history[1 - _REMEMBERED :], _Sweep(result, miss, [])]
        mixed = yield from part(_mix(history), done, done)
        guess = [most if chance > most else chance if chance > 0 else 0.0 for chance in mixed]
    if patient:
        raise Unsolvable("the chances after a setback do not settle")


def _progress_at(error: float, worst: float, tolerance: float) -> float:
    """The error shrinks by about the same factor at each sweep."""
    return log(worst / error) / log(2 * worst / tolerance)


def _mix(history: list[_Sweep]) -> Work[Vector]:
    """Anderson acceleration: mix recent results, in the shares that best cancel their misses."""
    latest = history[-1]
    for earlier in history:
        latest.overlaps.append(sum(map(mul, latest.miss, earlier.miss)))
        yield 0.0
    count = len(history)
    matrix = [[0.0] * count for _ in history]
    for row, sweep in enumerate(history):
        for column, overlap in enumerate(sweep.overlaps[-row - 1 :]):
            matrix[row][column] = matrix[column][row] = overlap
        matrix[row][row] *= 1 + 1e-10  # or two misses that are nearly alike would swamp the rest
    shares = _solve(matrix, [1.0] * count)
    whole = sum(shares)
    mixed = [0.0] * len(latest.result)
    for share, sweep in zip(shares, history, strict=True):
        share /= whole
        mixed = [so_far + share * value for so_far, value in zip(mixed, sweep.result, strict=True)]
        yield 0.0
    return mixed


def _solve(matrix: list[Vector], wanted: Vector) -> Vector:
    """Linear equations, by Gauss-Jordan elimination. This matrix needs no rows swapped."""
    rows = [[*row, value] for row, value in zip(matrix, wanted, strict=True)]
    for number in range(len(rows)):
        pivot = rows[number] = [value / rows[number][number] for value in rows[number]]
        for other, row in enumerate(rows):
            if other != number:
                rows[other] = [a - row[number] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]
