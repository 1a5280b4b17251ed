"""How far a long job has got, and how long the rest will take."""

from collections.abc import Callable

_LEAST_STEP = 0.001
_RECENT = 0.4  # of the time so far. The pace is taken from this, as a job's parts differ in speed.


class Progress:
    def __init__(self, now: Callable[[], float]) -> None:
        """`now` gives the time in seconds."""
        self._now, self._started = now, now()
        self._marks = [(0.0, 0.0)]  # each the seconds taken, and the fraction done by then

    def note(self, done: float) -> None:
        if done >= self._marks[-1][1] + _LEAST_STEP:
            self._marks.append((self.seconds, done))

    @property
    def seconds(self) -> float:
        return self._now() - self._started

    def __str__(self) -> str:
        *earlier, (taken, done) = self._marks
        if done < 0.01:
            return "under 1%"
        then, done_then = max(mark for mark in earlier if mark[0] <= taken * (1 - _RECENT))
        left = max(1, (1 - done) * (taken - then) / (done - done_then))
        percent = f"{min(done, 0.99):.0%}"
        if self.seconds > taken + left:
            return f"{percent}, and taking longer than expected"
        time = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
        return f"{percent}, about {time} left"
