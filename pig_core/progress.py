"""How far a long job has got, and how long the rest will take."""

from collections.abc import Callable


class Progress:
    def __init__(self, now: Callable[[], float]) -> None:
        """`now` gives the time in seconds."""
        self._now, self._done = now, 0.0
        self._started = self._moved = now()

    def note(self, done: float) -> None:
        if done >= self._done + 0.001:
            self._done, self._moved = done, self._now()

    @property
    def seconds(self) -> float:
        return self._now() - self._started

    def __str__(self) -> str:
        if self._done < 0.01:
            return "under 1%"
        percent = f"{min(self._done, 0.99):.0%}"
        left = max(1, (self._moved - self._started) * (1 - self._done) / self._done)
        if self._now() - self._moved > left:
            return f"{percent}, and taking longer than expected"
        time = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
        return f"{percent}, about {time} left"
