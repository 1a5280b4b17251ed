"""Repeat a step until it changes nothing."""

from collections.abc import Callable

import numpy as np

from pig_core.odds.limits import NeverEnds
from pig_core.solver.score_array import Array

EXACT = 1e-9
_MEMORY = 6  # steps
_MOST_STEPS = 5000


def find_fixed_point(
    step: Callable[[Array], Array],
    guess: Array,
    is_done: Callable[[float], bool] = lambda change: change < EXACT,
) -> Array:
    """Each guess is the mix of the last few answers that would have changed least, which is
    known as Anderson acceleration. `is_done` is told the largest change."""
    answers, changes = np.zeros((2, _MEMORY, len(guess)))  # of each, from one step to the next
    last = None
    for count in range(_MOST_STEPS):
        answer = step(guess)
        change = answer - guess
        if is_done(float(np.abs(change).max(initial=0))):
            return answer
        guess = answer
        if last:
            answers[count % _MEMORY], changes[count % _MEMORY] = answer - last[0], change - last[1]
            mix = np.linalg.lstsq(changes @ changes.T, changes @ change)[0]
            guess = answer - mix @ answers
        last = answer, change
    raise NeverEnds("its chances don't find_fixed_point, as a game can go on for ever, or nearly")
