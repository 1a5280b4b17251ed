"""Which workshop texts began to run and have not finished.

A loop can be stopped, but a text can still freeze the page in one step that nothing can interrupt.
If it then ran by itself at every visit, there would be no way to get at it. So a mark is stored
when a long run begins, and removed when it ends or the page is closed. A frozen page can do
neither. Whoever finds a mark waits to be asked before running that text, and takes nothing away.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pig_web.ports import Action, Store
from pig_web.saving import keys
from pig_web.saving.texts import hash_of


class UnfinishedTexts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._running_here: Counter[str] = Counter()  # by key
        self._has_left = False

    def has(self, text: str) -> bool:
        key = keys.RUNNING + hash_of(text)
        return not self._running_here[key] and self._store.get(key) is not None

    def on_change(self, action: Action) -> None:
        """A mark goes when the other tab that made it finishes."""
        self._store.on_change(keys.RUNNING, action)

    def forget(self, text: str) -> None:
        self._store.put(keys.RUNNING + hash_of(text), None)

    @contextmanager
    def running(self, *texts: str | None) -> Iterator[None]:
        """A shipped rule or strategy has no text, and gets no mark."""
        marks = {keys.RUNNING + hash_of(text) for text in texts if text}
        self._running_here.update(marks)
        if not self._has_left:  # a timer can still fire in a page that is being closed
            for key in marks:
                self._store.put(key, "1")
        try:
            yield
        finally:
            self._running_here -= Counter(marks)
            for key in marks - self._running_here.keys():
                self._store.put(key, None)

    def leave(self) -> None:
        """The page is being closed, so it is not frozen."""
        self._has_left = True
        for key in self._running_here:
            self._store.put(key, None)

    def come_back(self) -> None:
        """The browser kept the page, and Back has led to it again."""
        self._has_left = False
