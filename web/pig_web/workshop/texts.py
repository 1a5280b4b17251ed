"""Workshop texts that have been played, and their entries in the prompt's menus.

Each text is kept as it was, under its hash, so that editing it afterwards spoils no game.
"""

import hashlib
import json

from pig_web.ports import MenuEntry, Store
from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_IN_MENU = 40


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Texts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, str] = {}  # by hash, whether or not they could be stored
        self._unstored_menu: list[MenuEntry] = []

    def get(self, hash: str) -> str | None:
        if hash not in self._known:
            text = self._store.get(keys.TEXT + hash)
            if text is None or hash_of(text) != hash:
                return None
            self._known[hash] = text
        return self._known[hash]

    def keep(self, hash: str) -> bool:
        """Store a text if it is not stored. False if there is no room for it."""
        text = self.get(hash)
        if text is None or self._store.get(keys.TEXT + hash) == text:
            return True
        if not self._store.put(keys.TEXT + hash, text):
            return False
        if self._unstored_menu:
            self._write_menu(self._unstored_menu)
        return True

    def menu(self) -> list[MenuEntry]:
        if self._unstored_menu:
            return self._unstored_menu
        try:
            entries = [
                MenuEntry(*parse(row)) for row in (self._store.get(keys.MENU) or "").splitlines()
            ]
        except WRONG_SHAPE:
            return []
        return [entry for entry in entries if all(isinstance(part, str) for part in entry)]

    def add(self, text: str, menu: list[MenuEntry]) -> None:
        """`menu` is the whole of it, with this text's entries first."""
        menu = menu[:_IN_MENU]
        self._known[hash_of(text)] = text
        self._drop_unused(menu)
        self.keep(hash_of(text))
        self._write_menu(menu)

    def _write_menu(self, menu: list[MenuEntry]) -> None:
        is_stored = self._store.put(keys.MENU, "\n".join(map(json.dumps, menu)))
        self._unstored_menu = [] if is_stored else menu

    def _drop_unused(self, menu: list[MenuEntry]) -> None:
        """Saves are searched as text, so that even one from a newer version keeps its texts."""
        stored = list(self._store.keys())
        users = [self._store.get(key) or "" for key in stored if key.startswith(keys.GAMES)]
        users += [entry.id for entry in menu]
        for key in stored:
            if key.startswith(keys.TEXT) and not any(
                key.removeprefix(keys.TEXT) in user for user in users
            ):
                self._store.put(key, None)
