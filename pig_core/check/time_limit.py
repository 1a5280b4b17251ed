"""Stop a rule or a strategy that never returns, wherever it is called.

The host sends a signal several times a second: a thread does natively, and in the page the
interpreter's own polling does. A `TimeLimit` is that signal's handler.
"""

import time
from types import FrameType

from pig_core.asking import call_and_check
from pig_core.require import RuleError

CALLERS = {call_and_check.__code__}  # each call of one of these runs someone's code once
SECONDS = "__time_limit__"  # a global by which a module can be given less time than the rest


class Endless(RuleError):
    """A call of someone's function was stopped, because it took too long."""


class TimeLimit:
    """A signal handler that raises Endless if one call has been running for too many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._call: FrameType | None = None  # the one that was running at the last signal
        self._since = 0.0

    def __call__(self, _signal: int, frame: FrameType | None) -> None:
        call, seconds = None, self._seconds
        while frame:
            if frame.f_code in CALLERS:
                call = frame
            seconds = min(seconds, frame.f_globals.get(SECONDS, seconds))
            frame = frame.f_back
        if call is not self._call:
            self._call, self._since = call, time.monotonic()
        elif call and time.monotonic() - self._since > seconds:
            raise Endless("it takes too long: is there a loop that never ends?")
