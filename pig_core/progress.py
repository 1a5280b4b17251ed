"""How far a long job has got, and how long the rest will take."""

from collections.abc import Callable


class Progress:
    def __init__(self, now: Callable[[], float]) -> None:
        """`now` gives the time in seconds."""
        self._now, self._started, self._done = now, now(), 0.0

    def note(self, done: float) -> None:
        self._done = max(self._done, done)

    @property
    def seconds(self) -> float:
        return self._now() - self._started

    def __str__(self) -> str:
        if self._done < 0.01:
            return "under 1%"
        left = max(1, self.seconds * (1 - self._done) / self._done)
        time = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
        return f"{min(self._done, 0.99):.0%}, about {time} left"
