"""Run slow work in a Web Worker, a second Python, so that the page stays quick.

This is the page's end. The worker's own code is in pig_web/worker/. It is started when a job comes,
and ended if it sticks or idles.
"""

import asyncio
import json
import marshal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import window

from pig_web.browser.clock import Clock
from pig_web.browser.downloading import download
from pig_web.worker.failure import JobFailed

# Seconds. They are counted one by one, so that a device that has slept finds nothing overdue.
_TO_START = 90
_SILENT = 10  # a running job reports ten times a second
_UNWANTED = 2  # ending the worker is the only way to stop a job, and costs about this much
_IDLE = 180  # its memory comes back only when it ends

_STOPPED = "stopped", ""


class Worker:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._worker: Any = None
        self._has_numpy = False
        self._one_at_a_time = asyncio.Lock()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._listener = create_proxy(self._hear)
        # These are about the job that is running.
        self._answer: asyncio.Future[tuple[str, Any]] | None = None
        self._progress: Callable[[float], object] | None = None  # None once nobody wants it
        self._has_begun = False
        self._quiet_seconds = 0

    async def run(
        self,
        job: tuple[Any, ...],
        progress: Callable[[float], object] = lambda done: None,
        needs_numpy: bool = False,
    ) -> Any:
        """Call a function of worker/jobs.py, and return its answer or raise JobFailed.

        `job` is the function's name and then its arguments. `progress` is told how much is done,
        from 0 to 1. Jobs take turns, in the order in which they were asked for.
        """
        await self._one_at_a_time.acquire()
        self._progress = progress
        work = self._clock.start(self._do(job, needs_numpy))
        try:
            # The shield lets the job go on if our caller is cancelled, as the worker is still busy.
            kind, answer = await asyncio.shield(work)
        except asyncio.CancelledError:
            if not work.done():
                self._progress = None
            raise
        if kind != "done":
            raise JobFailed(kind, answer)
        return answer

    async def _do(self, job: tuple[Any, ...], needs_numpy: bool) -> tuple[str, Any]:
        """See one job through, and then let the next have its turn."""
        if self._idle_timer:
            self._idle_timer.cancel()
        self._answer = asyncio.get_event_loop().create_future()
        self._has_begun, self._quiet_seconds = False, 0
        result: tuple[str, Any] = _STOPPED
        try:
            with suppress(JsException, AttributeError, OSError):
                await self._send(job, needs_numpy)
                result = await self._wait_for(self._answer)
            return result
        finally:
            if result == _STOPPED:
                self._end()
            self._idle_timer = self._clock.call_later(_IDLE, self._end)
            self._one_at_a_time.release()

    async def _send(self, job: tuple[Any, ...], needs_numpy: bool) -> None:
        """Post the job, with any files that the worker does not have yet."""
        site = window.pig.site
        paths = [] if self._worker else [*site.worker_files]
        if needs_numpy and not self._has_numpy:
            paths.append(site.numpy)
        files = dict(await asyncio.gather(*map(_fetch, paths)))
        if not self._worker:
            script = window.Blob.new(to_js([files.pop("worker.js")]), type="text/javascript")
            self._worker = window.Worker.new(window.URL.createObjectURL(script), type="module")
            self._worker.onmessage = self._worker.onerror = self._listener
        self._has_numpy |= needs_numpy
        message = {
            "given": list(files.items()),
            "folders": json.dumps(list(site.parts.worker.folders)),
            "touchPoints": window.navigator.maxTouchPoints,
            "job": marshal.dumps(job),
        }
        self._worker.postMessage(to_js(message), to_js(list(files.values())))

    async def _wait_for(self, answer: asyncio.Future[tuple[str, Any]]) -> tuple[str, Any]:
        """Wait for the answer, but give up on a job that has gone silent or that nobody wants."""
        unwanted_seconds = 0
        while True:
            await asyncio.wait([answer], timeout=1)
            if answer.done():
                return answer.result()
            self._quiet_seconds += 1
            if self._has_begun and not self._progress:
                unwanted_seconds += 1
            patience = _SILENT if self._has_begun else _TO_START
            if self._quiet_seconds > patience or unwanted_seconds > _UNWANTED:
                return _STOPPED

    def _hear(self, event: Any) -> None:
        """Take a message from worker.js: that it has died, how much it has done, or its answer."""
        self._quiet_seconds = 0
        if not self._answer or self._answer.done():  # only an error can come between two jobs
            self._end()
        elif event.type == "error" or hasattr(event.data, "died"):
            self._answer.set_result(_STOPPED)
        elif hasattr(event.data, "done"):
            self._has_begun = True
            if self._progress:
                self._progress(event.data.done)
        else:
            self._answer.set_result(marshal.loads(event.data.answer.to_bytes()))

    def _end(self) -> None:
        if self._worker:
            self._worker.onmessage = self._worker.onerror = None
            self._worker.terminate()
        self._worker, self._has_numpy = None, False


async def _fetch(path: str) -> tuple[str, Any]:
    """Return a file's name and bytes: unpacked if the site is stored, or else as published."""
    response, unpacked = None, path.removesuffix(".xz")
    with suppress(JsException, AttributeError):
        cache = f"{window.pig.prefix}site"
        response = await window.caches.match(unpacked, cacheName=cache, ignoreVary=True)
    if response:
        return unpacked.rpartition("/")[2], await response.arrayBuffer()
    return path.rpartition("/")[2], await download(path, _TO_START)
