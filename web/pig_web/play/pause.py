"""A moment after the turn passes in which a tap does nothing, since it was meant for the last."""

from pig_web.ports import Action, Clock, Timer

_SHORT, _LONG = 0.4, 1.0  # seconds


class Pause:
    def __init__(self, clock: Clock, on_change: Action) -> None:
        self._clock, self._on_change = clock, on_change
        self._timer: Timer | None = None
        self._seconds = _SHORT

    @property
    def is_on(self) -> bool:
        return self._timer is not None

    def start(self, long: bool = False) -> None:
        """It is long where the change comes unexpected: after a win, or a turn that was hurried."""
        self._seconds = _LONG if long else _SHORT
        self._restart()

    def swallows_press(self) -> bool:
        """Someone who is still tapping has not seen the change, so each press starts it again."""
        if self.is_on:
            self._restart()
        return self.is_on

    def _restart(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(self._seconds, self._end)
        self._on_change()

    def _end(self) -> None:
        self._timer = None
        self._on_change()
