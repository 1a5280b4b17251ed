"""Send the signal by which an endless rule or strategy is noticed."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pig_core.check.time_limit import TimeLimit

_SIGNAL = signal.SIGABRT  # every system has it, and it leaves Ctrl+C alone
_SECONDS = 4


@contextmanager
def watchdog() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    done = threading.Event()

    def tick() -> None:
        while not done.wait(0.2):
            _thread.interrupt_main(_SIGNAL)

    before = signal.signal(_SIGNAL, TimeLimit(_SECONDS))
    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        signal.signal(_SIGNAL, before or signal.SIG_DFL)
