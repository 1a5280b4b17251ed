"""Run a long job a slice at a time, so that it never holds up input."""

from contextlib import redirect_stdout
from itertools import cycle

from pig_core.work import WAIT, Work
from pig_web.collector import set_aside
from pig_web.ports import Action, Clock

_SLICE = 0.008  # seconds
_REST_WHILE_WAITING = 0.01
# Browsers put off timers while immediate tasks keep coming, so every third slice waits for one.
_RESTS = 0, 0, 0.003


class Job:
    def __init__(self, clock: Clock, work: Work[None], after_slice: Action = lambda: None) -> None:
        self.done = 0.0  # as a fraction
        self._clock, self._work, self._after_slice = clock, work, after_slice
        self._rests = cycle(_RESTS)
        self._timer = clock.call_later(0, self._run)

    def cancel(self) -> None:
        self._timer.cancel()
        self._work.close()

    def _run(self) -> None:
        pause_at = self._clock.now() + _SLICE
        with redirect_stdout(None):  # a rule may print, a million times
            for done in self._work:
                self.done = max(self.done, done)
                if done == WAIT or self._clock.now() > pause_at:
                    rest = _REST_WHILE_WAITING if done == WAIT else next(self._rests)
                    self._timer = self._clock.call_later(rest, self._run)
                    break
        set_aside()
        self._after_slice()
