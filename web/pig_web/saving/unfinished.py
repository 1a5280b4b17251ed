"""Know, at the next visit, what was running if the page froze.

A mark is stored while someone's code may run, and removed after. This is also the clock that the
flow of play is handed, so that all it does by itself is marked.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from pig_web.ports import Action, Store, Timer, Timers

GAME, WORKSHOP = "game", "workshop"
_STALE = 0.5  # seconds: a younger mark is that of another tab, which is merely busy


class FreezeGuard:
    def __init__(self, store: Store, timers: Timers) -> None:
        self._store, self._timers, self._running = store, timers, ""
        what, _, when = (store.get("running") or "").partition(" ")
        is_stale = when.isdecimal() and len(when) < 20 and self.now() - int(when) / 1000 > _STALE
        self.froze = set((store.get("froze") or "").split())  # until each is forgiven
        if is_stale:
            self._remember(self.froze | {what})
            store.put("running", None)

    def now(self) -> float:
        return self._timers.now()

    def later(self, seconds: float, action: Action, what: str = GAME) -> Timer:
        def run() -> None:
            with self.guard(what):
                action()

        return self._timers.later(seconds, run)

    @contextmanager
    def guard(self, what: str = GAME) -> Iterator[None]:
        outer, self._running = self._running, what
        self._store.put("running", f"{what} {int(self.now() * 1000)}")
        try:
            yield
        finally:
            self._running = outer
            self._store.put("running", (outer and f"{outer} {int(self.now() * 1000)}") or None)

    def stopped(self) -> None:
        """An endless loop was cut short. In a game it would freeze the page again at each visit."""
        if self._running == GAME:
            self._remember(self.froze | {GAME})

    def forgive(self, what: str) -> None:
        if what in self.froze:
            self._remember(self.froze - {what})

    def _remember(self, froze: set[str]) -> None:
        self.froze = froze
        self._store.put("froze", " ".join(sorted(froze)) or None)
