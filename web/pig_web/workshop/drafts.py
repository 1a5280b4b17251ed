"""What has been typed, stored as it is typed.

Nothing is overwritten but the draft that this tab has open, and that only if it is still as this
tab left it. Typing into an example, a link's text or an outdated copy starts a new draft.
"""

import re

from pig_web.ports import Clock, Store
from pig_web.saving import keys


class Drafts:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.key: str | None = None  # of the open draft, if that is what is open
        self._store, self._clock, self._stored = store, clock, ""

    def titles(self) -> dict[str, str]:
        """By key, the newest first."""
        drafts = sorted(
            (key for key in self._store.keys() if key.startswith(keys.DRAFT)), reverse=True
        )
        return {key: _title(self._store.get(key) or "") for key in drafts}

    def latest(self) -> str | None:
        titles, key = self.titles(), self._store.get(keys.LATEST_DRAFT)
        return key if key in titles else next(iter(titles), None)

    def open(self, key: str) -> str:
        self.key, self._stored = key, self._store.get(key) or ""
        return self._stored

    def leave(self) -> None:
        self.key = None

    def write(self, text: str) -> bool:
        """Whether it was stored."""
        if not self.key or (self._store.get(self.key) or "") != self._stored:
            number = int(self._clock.now() * 1000)
            while self._store.get(f"{keys.DRAFT}{number}") is not None:
                number += 1
            self.key, self._stored = f"{keys.DRAFT}{number}", ""
        if not self._store.put(self.key, text or None):  # emptying a draft deletes it
            return False
        self._stored = text
        self._store.put(keys.LATEST_DRAFT, self.key)
        return True


def _title(text: str) -> str:
    found = re.search(r"""@variant\(\s*["“'](.{1,40}?)["”']|def (\w{1,40})""", text[:25_000])
    return found[1] or found[2] if found else "Untitled"
