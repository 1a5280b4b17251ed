"""What has been typed, stored as it is typed.

Nothing is overwritten but the draft that this tab has open, and that only by an edit. Typing into
an example, a link's text or an outdated copy starts a new draft, and so does replacing much of one.
"""

import re
from typing import NamedTuple

from pig_web.ports import Clock, Store
from pig_web.saving import keys
from pig_web.words.common import listed

_LARGEST_EDIT = 400  # characters removed at a stroke


class Draft(NamedTuple):
    title: str
    begun: float  # in seconds since 1970


class Drafts:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.key: str | None = None  # of the open draft, if that is what is open
        self._store, self._clock, self._stored = store, clock, ""

    def all(self) -> dict[str, Draft]:
        """By key, the newest first."""
        return {key: Draft(_title(self._store.get(key) or ""), _time(key)) for key in self._keys()}

    def latest(self) -> str | None:
        drafts, key = self._keys(), self._store.get(keys.LATEST_DRAFT)
        return key if key in drafts else next(iter(drafts), None)

    def open(self, key: str) -> str:
        self.key, self._stored = key, self._store.get(key) or ""
        return self._stored

    def leave(self) -> None:
        self.key = None

    def delete(self) -> None:
        if self.key:
            self._store.put(self.key, None)
            self._store.put(keys.PLAYED + self.key, None)
        self.key = None

    def write(self, text: str) -> bool:
        """Whether it was stored."""
        is_outdated = self.key and (self._store.get(self.key) or "") != self._stored
        if not self.key or is_outdated or _replaces_much(self._stored, text):
            self.key, self._stored = self._key_for(text), ""
        if not self._store.put(self.key, text or None):
            return False
        self._stored = text
        self._store.put(keys.LATEST_DRAFT, self.key)
        return True

    def note_played(self, hash: str) -> str:
        """Returns the hash of this draft's text when it was last played, if it was."""
        before = self._store.get(f"{keys.PLAYED}{self.key}") or ""
        if self.key:
            self._store.put(keys.PLAYED + self.key, hash)
        return before

    def _keys(self) -> list[str]:
        found = (key for key in self._store.keys() if key.startswith(keys.DRAFT))
        return sorted(found, reverse=True)

    def _key_for(self, text: str) -> str:
        """That of a draft with this very text, as after Undo, or else a new one."""
        for key in self._keys():
            if self._store.get(key) == text:
                return key
        number = int(self._clock.now() * 1000)
        while self._store.get(f"{keys.DRAFT}{number}") is not None:
            number += 1
        return f"{keys.DRAFT}{number}"


def _replaces_much(old: str, new: str) -> bool:
    start = _alike(old, new)
    removed = len(old) - start - _alike(old[start:][::-1], new[start:][::-1])
    return removed > min(_LARGEST_EDIT, max(3, len(old) // 3))


def _alike(one: str, other: str) -> int:
    """How many characters both start with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _time(key: str) -> float:
    milliseconds = key.removeprefix(keys.DRAFT)
    return int(milliseconds) / 1000 if milliseconds.isdecimal() else 0


def _title(text: str) -> str:
    text = text[:25_000]
    names = re.findall(r"""@variant\(\s*["“'](.{1,40}?)["”']""", text)
    names = names or re.findall(r"def (\w{1,40})", text) or ["Untitled"]
    return listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} more"])
