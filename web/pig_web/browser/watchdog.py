"""Send the signal by which an endless rule or strategy is noticed."""

import signal

import pyodide_js
from pyscript import window

from pig_core.check.time_limit import TimeLimit

_SECONDS = 3


def start() -> None:
    signal.signal(signal.SIGABRT, TimeLimit(_SECONDS))
    pyodide_js.setInterruptBuffer(window.pig.ticker(int(signal.SIGABRT)))
