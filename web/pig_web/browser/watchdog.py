"""Send the signal by which an endless rule or strategy is noticed."""

import signal
from collections.abc import Callable

import pyodide_js
from pyscript import window

from pig_core.check.time_limit import Patience

_SECONDS = 3


def start(on_stop: Callable[[], object]) -> None:
    signal.signal(signal.SIGABRT, Patience(_SECONDS, on_stop))
    pyodide_js.setInterruptBuffer(window.pig.ticker(int(signal.SIGABRT)))
