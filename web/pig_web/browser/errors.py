"""Catch the errors that nothing else does, so that the page can show them."""

import asyncio
import signal
import sys
from collections.abc import Callable
from typing import Any

import pyodide_js
from pyscript import window

from pig_core.check.time_limit import TimeLimit
from pig_web.browser.dom import when

_SECONDS = 3  # for one call of a rule or a strategy


def stop_endless_loops() -> None:
    """Make a rule or a strategy that never returns raise an error, and not freeze the tab."""
    signal.signal(signal.SIGABRT, TimeLimit(_SECONDS))
    pyodide_js.setInterruptBuffer(window.pig.ticker(int(signal.SIGABRT)))  # see js/patches.js


def report_to(report: Callable[[BaseException], None]) -> None:
    """Pass on every error that escapes from an event handler, a timer or a task."""

    @when("error", window)
    @when("unhandledrejection", window)
    def from_a_handler(event: Any) -> None:
        # Scripts and extensions have errors too. Pyodide keeps each of ours in `sys.last_exc`.
        message = event.message if event.type == "error" else str(event.reason)
        if "Traceback" in message and (error := vars(sys).pop("last_exc", None)):
            report(error)

    def from_a_task(loop: object, context: dict[str, Any]) -> None:
        if "exception" in context:
            report(context["exception"])

    asyncio.get_event_loop().set_exception_handler(from_a_task)
