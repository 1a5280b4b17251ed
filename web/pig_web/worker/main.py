"""The worker's entry point, which worker.js calls for each job."""

import gc
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from pyodide.ffi import to_js

from pig_core.check.time_limit import TimeLimit
from pig_web.worker import jobs

_SECONDS = 3  # for one call of a shipped function

sys.path.append("numpy")  # where worker.js puts it, once something is to be solved
sys.setrecursionlimit(200)  # a worker has half of the page's stack, and running out of it is fatal
signal.signal(signal.SIGABRT, signal.SIG_IGN)
gc.enable()


def run(job: Any, report: Callable[[float], None]) -> Any:
    limit, latest = TimeLimit(_SECONDS), [0.0]

    def tick(number: int, frame: FrameType | None) -> None:
        """Report the progress, which also tells the page that nothing has frozen."""
        report(latest[0])
        limit(number, frame)

    gc.collect()  # the last job's arrays are too few for Python to do so by itself
    sys.path_importer_cache.pop("numpy", None)
    signal.signal(signal.SIGABRT, tick)
    try:
        return to_js(jobs.run(job.to_bytes(), lambda done: latest.__setitem__(0, done)))
    finally:
        signal.signal(signal.SIGABRT, signal.SIG_IGN)
