"""Find a fixed point: an array that some step leaves as it is."""

from collections.abc import Callable

import numpy as np

from pig_core.odds.limits import NeverEnds
from pig_core.solver.score_array import Array

TOLERANCE = 1e-9  # a smaller change counts as none
_STEPS_REMEMBERED = 6
_MOST_STEPS = 5000


def find_fixed_point(
    step: Callable[[Array], Array],
    guess: Array,
    is_done: Callable[[float], bool] = lambda change: change < TOLERANCE,
) -> Array:
    """Repeat `step`, starting from `guess`, until `is_done` accepts the largest change.

    The plain way is to use each answer as the next guess. This goes faster by Anderson
    acceleration: the next guess is the mix of the last few answers whose changes best cancel out.
    Delete the `if last:` block, and it is the plain way again.
    """
    # How the answer and its change have differed from one step to the next, in the last few steps.
    answers, changes = np.zeros((2, _STEPS_REMEMBERED, len(guess)))
    last = None
    for count in range(_MOST_STEPS):
        answer = step(guess)
        change = answer - guess
        if is_done(float(np.abs(change).max(initial=0))):
            return answer
        guess = answer
        if last:
            oldest = count % _STEPS_REMEMBERED
            answers[oldest], changes[oldest] = answer - last[0], change - last[1]
            mix = np.linalg.lstsq(changes @ changes.T, changes @ change)[0]
            guess = answer - mix @ answers
        last = answer, change
    raise NeverEnds("its chances don't settle, as a game can go on for ever, or nearly")
