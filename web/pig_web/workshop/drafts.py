"""Store what is typed in the workshop, as it is typed. Each such text is a draft.

Nothing is overwritten but the draft that this tab has open, and that only by an edit. Typing into
an example, a link's text or an outdated copy starts a new draft, and so does replacing much of one.
"""

import re
from typing import NamedTuple

from pig_web.game.page import Page
from pig_web.language import listed
from pig_web.saving import keys

# Keys in storage.
DRAFT = "draft:"  # and then the time when it was begun
_LATEST = "latest-draft"
_PLAYED, _RULES = "played:", "rules:"  # and then a draft's key

_LARGEST_EDIT = 400  # characters removed at a stroke


class Listed(NamedTuple):
    """A text in the menu at the top."""

    group: str
    title: str
    begun: float = 0  # in seconds since 1970, for a draft


class Drafts:
    def __init__(self, page: Page) -> None:
        self.key: str | None = None  # of the open draft, if that is what is open
        self.unstored: dict[str, str] = {}  # by key; this tab keeps them until there is room
        self._storage, self._clock, self._text = page.browser.storage, page.browser.clock, ""

    def all(self) -> dict[str, Listed]:
        """List the drafts by key, the newest first."""
        found = self._keys()
        return {key: Listed("My texts", _title(self._get(key)), keys.time_in(key)) for key in found}

    def latest(self) -> str | None:
        key = self._storage.get(_LATEST)
        return key if key in self._keys() else None

    def last_played_as(self, hash: str) -> str | None:
        return next((key for key in self._keys() if self._storage.get(_PLAYED + key) == hash), None)

    def open(self, key: str) -> str:
        self.key, self._text = key, self._get(key)
        self._storage.put(_LATEST, key)
        return self._text

    def rules(self) -> str:
        """Return the rule set that was chosen for the open draft, if any."""
        return self._storage.get(f"{_RULES}{self.key}") or ""

    def note_rules(self, rule_set: str) -> None:
        if self.key:
            self._storage.put(_RULES + self.key, rule_set or None)

    def leave(self) -> None:
        self.key = None

    def delete(self, key: str) -> None:
        self.unstored.pop(key, None)
        for start in "", _PLAYED, _RULES:
            self._storage.put(start + key, None)
        self.store_the_rest()

    def write(self, text: str) -> None:
        is_outdated = self.key and self._get(self.key) != self._text
        if not self.key or is_outdated or _replaces_much(self._text, text):
            self.key = self._key_for(text)
        if self._storage.put(self.key, text or None):
            self.unstored.pop(self.key, None)
            self._storage.put(_LATEST, self.key)
        else:
            if self.key not in self.unstored:  # another tab may yet edit what is stored there
                self.key = self._key_for(text)
            self.unstored[self.key] = text
        self._text = text
        self.store_the_rest()

    def store_the_rest(self) -> None:
        for key, text in list(self.unstored.items()):
            if self._storage.put(key, text):
                del self.unstored[key]

    def note_played(self, hash: str) -> str:
        """Note the hash with which this draft is played, and return the one before, if any."""
        before = self._storage.get(f"{_PLAYED}{self.key}") or ""
        if self.key:
            self._storage.put(_PLAYED + self.key, hash)
        return before

    def _get(self, key: str) -> str:
        return self.unstored.get(key) or self._storage.get(key) or ""

    def _keys(self) -> list[str]:
        found = (key for key in self._storage.keys() if key.startswith(DRAFT))
        return sorted({*found, *self.unstored}, reverse=True)

    def _key_for(self, text: str) -> str:
        """Find the key of a draft with this very text, as after Undo, or else make one."""
        same = (key for key in self._keys() if self._get(key) == text)
        return next(same, "") or keys.with_the_time(DRAFT, self._clock.now(), self._get)


def _replaces_much(old: str, new: str) -> bool:
    start = _alike(old, new)
    removed = len(old) - start - _alike(old[start:][::-1], new[start:][::-1])
    return removed > min(_LARGEST_EDIT, max(3, len(old) // 3))


def _alike(one: str, other: str) -> int:
    """Count the characters that both texts start with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _title(text: str) -> str:
    text = text[:25_000]
    names = re.findall(r"""@variant\(\s*["“'](.{1,40}?)["”']""", text)
    names = names or re.findall(r"def (\w{1,40})", text) or ["Untitled"]
    return listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} more"])
