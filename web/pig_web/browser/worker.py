"""The page's end of the worker. It is started when a job comes, and ended if it sticks or idles."""

import asyncio
import json
import marshal
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import window

from pig_web.browser import clock as timers
from pig_web.browser.downloading import download
from pig_web.ports import Failure, Job, Timer

# Seconds. They are counted one by one, so that a device that has slept finds nothing overdue.
_TO_START = 90  # from the last byte that was downloaded
_SILENT = 10  # a running job reports ten times a second
_UNWANTED = 2  # ending the worker is the only way to stop a job, and costs about this much
_IDLE = 180  # its memory comes back only when it ends


@dataclass(eq=False)
class _Ticket:
    job: Job
    is_wanted: bool = True

    def cancel(self) -> None:
        self.is_wanted = False


class Worker:
    def __init__(self) -> None:
        self._waiting: list[_Ticket] = []
        self._running: _Ticket | None = None
        self._worker: Any = None
        self._has_numpy = self._has_reported = False
        self._quiet = self._unwanted = 0  # seconds
        self._timer: Timer | None = None
        self._listener = create_proxy(self._hear)

    def run(self, job: Job) -> Timer:
        self._waiting.append(ticket := _Ticket(job))
        self._start_the_next()
        return ticket

    def _start_the_next(self) -> None:
        self._waiting = [ticket for ticket in self._waiting if ticket.is_wanted]
        if self._waiting and not self._running:
            self._running = self._waiting.pop(0)
            self._has_reported, self._quiet, self._unwanted = False, 0, 0
            self._timer = self._timer or timers.call_later(1, self._tick)
            timers.in_background(self._send(self._running))

    async def _send(self, ticket: _Ticket) -> None:
        site, job = window.pig.site, ticket.job
        paths = [] if self._worker else [*site.worker_files]
        paths += [site.numpy] if job.solves and not self._has_numpy else []
        try:
            files = dict(await asyncio.gather(*map(self._fetch, paths)))
            if ticket is not self._running:
                return
            if not self._worker:
                script = window.Blob.new(to_js([files.pop("worker.js")]), type="text/javascript")
                self._worker = window.Worker.new(window.URL.createObjectURL(script), type="module")
                self._worker.onmessage = self._worker.onerror = self._listener
            self._has_numpy |= job.solves
            message = {
                "given": list(files.items()),
                "folders": json.dumps(list(site.parts.worker.folders)),
                "touchPoints": window.navigator.maxTouchPoints,
                "job": marshal.dumps((job.name, *job.given)),
            }
            self._worker.postMessage(to_js(message), to_js(list(files.values())))
        except (JsException, AttributeError, OSError):
            if ticket is self._running:
                self._end()

    async def _fetch(self, path: str) -> tuple[str, Any]:
        """Returns a file's name and bytes: unpacked if the site is stored, or else as published."""
        response, unpacked = None, path.removesuffix(".xz")
        with suppress(JsException, AttributeError):
            cache = f"{window.pig.prefix}site"
            response = await window.caches.match(unpacked, cacheName=cache, ignoreVary=True)
        if response:
            return unpacked.rpartition("/")[2], await response.arrayBuffer()
        return path.rpartition("/")[2], await download(path, _TO_START, self._note_a_sign_of_life)

    def _note_a_sign_of_life(self) -> None:
        self._quiet = 0

    def _hear(self, event: Any) -> None:
        ticket, self._quiet = self._running, 0
        if event.type == "error" or hasattr(event.data, "died"):
            self._end()
        elif ticket and hasattr(event.data, "done"):
            self._has_reported = True
            if ticket.is_wanted:
                ticket.job.progress(event.data.done)
        elif ticket:
            self._running = None
            kind, answer = marshal.loads(event.data.answer.to_bytes())
            if ticket.is_wanted and kind == "done":
                ticket.job.then(answer)
            elif ticket.is_wanted:
                ticket.job.failed(Failure(kind, answer))
            self._start_the_next()

    def _tick(self) -> None:
        self._quiet += 1
        self._timer = timers.call_later(1, self._tick)
        if not self._running:
            patience = _IDLE
        else:
            patience = _SILENT if self._has_reported else _TO_START
            self._unwanted += self._has_reported and not self._running.is_wanted
        if self._quiet > patience or (self._running and self._unwanted > _UNWANTED):
            self._end()

    def _end(self) -> None:
        if self._worker:
            self._worker.onmessage = self._worker.onerror = None
            self._worker.terminate()
        if self._timer:
            self._timer.cancel()
        ticket, self._running, self._worker, self._timer = self._running, None, None, None
        self._has_numpy = False
        if ticket and ticket.is_wanted:
            ticket.job.failed(Failure("stopped", ""))
        self._start_the_next()
