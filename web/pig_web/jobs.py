"""Run a long job a slice at a time, so that it never holds up input."""

from pig_core.solver.work import Work
from pig_web.ports import Action, Clock

WAIT = -1.0  # a job yields this when it has nothing to do just now
_SLICE = 0.008  # seconds
_NAP = 0.03


class Job:
    def __init__(self, clock: Clock, work: Work[None], after_slice: Action = lambda: None) -> None:
        self.done = 0.0  # as a fraction
        self._clock, self._work, self._after_slice = clock, work, after_slice
        self._timer = clock.later(0, self._run)

    def cancel(self) -> None:
        self._timer.cancel()

    def _run(self) -> None:
        pause_at = self._clock.now() + _SLICE
        for done in self._work:
            self.done = max(self.done, done)
            if done == WAIT or self._clock.now() > pause_at:
                self._timer = self._clock.later(_NAP * (done == WAIT), self._run)
                break
        self._after_slice()
