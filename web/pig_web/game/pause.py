"""For a moment after the turn passes, a tap does nothing, as it was meant for the turn before."""

from __future__ import annotations

from asyncio import TimerHandle
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pig_web.browser.clock import Clock

# In seconds.
_QUIET = 0.4
_QUIET_AFTER_A_WIN = 1.0
_LONGEST = 0.95  # under a second, even if the timer is a little late


class Pause:
    """A pause lasts until the presses have stopped, since whoever still taps has not looked."""

    def __init__(self, clock: Clock, on_change: Callable[[], object]) -> None:
        self._clock, self._on_change = clock, on_change
        self._quiet = _QUIET
        self._timer: TimerHandle | None = None  # each press starts this one again
        self._limit: TimerHandle | None = None  # and not this one

    @property
    def is_on(self) -> bool:
        return self._timer is not None

    def start(self, seconds: float = _QUIET) -> None:
        """Start a pause in play. It has a limit, so that someone who keeps tapping gets to roll."""
        self._begin(seconds)
        self._limit = self._clock.call_later(_LONGEST, self._end)

    def start_after_a_win(self) -> None:
        self._begin(_QUIET_AFTER_A_WIN)

    def swallows_press(self) -> bool:
        """Return whether a press comes in the pause, which it then lengthens."""
        if self._timer:
            self._timer.cancel()
            self._timer = self._clock.call_later(self._quiet, self._end)
        return self.is_on

    def _begin(self, seconds: float) -> None:
        self._cancel_the_timers()
        self._quiet = seconds
        self._timer = self._clock.call_later(seconds, self._end)
        self._on_change()

    def _end(self) -> None:
        self._cancel_the_timers()
        self._on_change()

    def _cancel_the_timers(self) -> None:
        for timer in self._timer, self._limit:
            if timer:
                timer.cancel()
        self._timer = self._limit = None
