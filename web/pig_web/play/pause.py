"""A moment after the turn passes in which a tap does nothing, since it was meant for the last."""

from pig_web.ports import Action, Clock, Timer

_SECONDS = 0.4


class Pause:
    def __init__(self, clock: Clock, on_change: Action) -> None:
        self._clock, self._on_change = clock, on_change
        self._timer: Timer | None = None

    @property
    def is_on(self) -> bool:
        return self._timer is not None

    def start(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(_SECONDS, self._end)
        self._on_change()

    def swallows_press(self) -> bool:
        """Someone who is still tapping has not seen the change, so each press starts it again."""
        if self.is_on:
            self.start()
        return self.is_on

    def _end(self) -> None:
        self._timer = None
        self._on_change()
