"""Store the workshop texts that have been played, and their entries in the prompt's menus.

Each text is kept as it was, under its hash, so that editing it afterwards spoils no game.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse

if TYPE_CHECKING:
    from pig_web.browser.storage import Storage

MENU = "homemade"  # its key in storage
_TEXT = "text:"  # and then the text's hash
_IN_MENU = 40

# These end an address that opens the workshop: afresh, on the last text, or on the class.
IN_THE_WORKSHOP, ON_MY_TEXT, ON_THE_CLASS = "#workshop", "#workshop=mine", "#workshop=class"


class MenuEntry(NamedTuple):
    """A rule set or a strategy from the workshop, as the prompt offers it."""

    kind: str  # "variant" or "strategy"
    id: str
    title: str
    help: str = ""
    target: str = ""


def code_in(fragment: str) -> str:
    """Return the end of an address if it is for the workshop, or else ""."""
    return fragment if fragment.startswith(("#code=", IN_THE_WORKSHOP)) else ""


def hash_of(text: str) -> str:
    import hashlib  # not needed until a text has been played

    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Texts:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._known: dict[str, str] = {}  # by hash, whether or not they could be stored
        self._unstored_menu: list[MenuEntry] = []

    def get(self, hash: str) -> str | None:
        if hash not in self._known:
            text = self._storage.get(_TEXT + hash)
            if text is None or hash_of(text) != hash:
                return None
            self._known[hash] = text
        return self._known[hash]

    def keep(self, hash: str) -> bool:
        """Store a text if it is not stored yet, and return whether there was room."""
        text = self.get(hash)
        if text is None or self._storage.get(_TEXT + hash) == text:
            return True
        if not self._storage.put(_TEXT + hash, text):
            return False
        if self._unstored_menu:
            self._write_menu(self._unstored_menu)
        return True

    def menu(self) -> list[MenuEntry]:
        if self._unstored_menu:
            return self._unstored_menu
        try:
            entries = [
                MenuEntry(*parse(row)) for row in (self._storage.get(MENU) or "").splitlines()
            ]
        except WRONG_SHAPE:
            return []
        return [entry for entry in entries if all(isinstance(part, str) for part in entry)]

    def add(self, text: str, menu: list[MenuEntry]) -> None:
        """Store a text, and the whole menu, which has this text's entries first."""
        menu = menu[:_IN_MENU]
        self._known[hash_of(text)] = text
        self._drop_unused(menu)
        self.keep(hash_of(text))
        self._write_menu(menu)

    def _write_menu(self, menu: list[MenuEntry]) -> None:
        is_stored = self._storage.put(MENU, "\n".join(map(json.dumps, menu)))
        self._unstored_menu = [] if is_stored else menu

    def _drop_unused(self, menu: list[MenuEntry]) -> None:
        """Delete the texts that are in no menu entry and no save, not even one that is newer."""
        stored = list(self._storage.keys())
        users = [self._storage.get(key) or "" for key in stored if key.startswith(keys.GAMES)]
        users += [entry.id for entry in menu]
        for key in stored:
            if key.startswith(_TEXT) and not any(key.removeprefix(_TEXT) in user for user in users):
                self._storage.put(key, None)
