"""Stop a rule or a strategy that never returns, wherever it is called.

The host sends a signal several times a second: a thread does natively, and in the page the
interpreter's own polling does. A `Patience` is that signal's handler.
"""

import time
from collections.abc import Callable
from types import CodeType, FrameType

from pig_core.players import ask
from pig_core.rules import RuleError, Variant
from pig_core.watched import Watcher

# A call of one of these runs someone's code once, or a few times.
CALLERS: set[CodeType] = {Variant.judge.__code__, ask.__code__, Watcher.ask_each.__code__}
SECONDS = "__patience__"  # a global by which a module can be given less time than the rest


class Endless(RuleError):
    pass


class Patience:
    def __init__(self, seconds: float, on_stop: Callable[[], object] = lambda: None) -> None:
        self._seconds, self._on_stop = seconds, on_stop
        self._call: FrameType | None = None
        self._since = 0.0

    def __call__(self, _signal: int, frame: FrameType | None) -> None:
        call, seconds = None, self._seconds
        while frame:
            call = frame if frame.f_code in CALLERS else call
            seconds = min(seconds, frame.f_globals.get(SECONDS, seconds))
            frame = frame.f_back
        if call is not self._call:
            self._call, self._since = call, time.monotonic()
        elif call and time.monotonic() - self._since > seconds:
            self._on_stop()
            raise Endless("it takes too long: is there a loop that never ends?")
