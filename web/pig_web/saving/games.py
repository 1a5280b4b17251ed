"""Store every game on this device, each under a key of its own.

One rule keeps every move: a game gives way only to a save that continues it. A save that would
overwrite other moves gets a new key, and one that can't be stored stays in this tab until it can.

There may be thousands of games, and reading one is slow, so nothing here reads them all at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pig_web.saving import keys
from pig_web.saving.format import Save, read

if TYPE_CHECKING:
    from pig_web.game.page import Page

FINISHED_KEPT = 12


class Games:
    def __init__(self, page: Page) -> None:
        self.unstored: dict[str, Save] = {}  # by key, the saves that there was no room for
        self._page, self._storage = page, page.browser.storage
        self._written = read("")  # the latest, so that a move need not parse it again

    def get(self, key: str) -> Save | None:
        return self.unstored.get(key) or self._stored(key)

    def newest_first(self) -> Iterator[tuple[str, Save]]:
        """Go through every game and its key, the latest to be played first.

        Each is read only when it is asked for.
        """
        self.store_the_rest()
        found = self._storage.search(r'"played": *\d{1,11}')
        times = {key: float(field.partition(":")[2]) for key, field in found.items()}
        times |= {key: played(key, save) for key, save in self.unstored.items()}
        all_keys = self._keys_among(self._storage.keys())
        for key in sorted(all_keys, key=lambda key: _order(key, times.get(key, 0)), reverse=True):
            if save := self.get(key):
                yield key, save

    def with_field(self, name: str, value: str) -> dict[str, Save]:
        """Read the games that may have this value in their JSON, and leave the rest unread.

        The value is a regular expression. This only searches their texts, so the caller must
        still check each one. The latest to be played comes first.
        """
        self.store_the_rest()
        found = self._keys_among(self._storage.search(f'"{name}": *{value}'))
        saves = {key: save for key in found if (save := self.get(key))}
        in_order = sorted(saves, key=lambda key: _order(key, played(key, saves[key])), reverse=True)
        return {key: saves[key] for key in in_order}

    def key_for(self, save: Save) -> str:
        """Find the key of this game, as far as it has been played by now, or else make one."""
        copies = self.with_field("id", f'"?{save.contents.id}') if save.contents else {}
        found = (key for key, other in copies.items() if other.continues(save))
        return next(found, "") or self._new_key()

    def keep(self, key: str, save: Save) -> str:
        """Store a save under this key, or a new one if this has other moves. Return the key."""
        self.unstored.pop(key, None)
        there = self._stored(key)
        if there and there.continues(save):
            return key
        if there and not save.continues(there):
            key = self._new_key()
        if self._page.catalogue.keep_texts(save.ids) and self._storage.put(key, save.text):
            self._written = save
        else:
            self.unstored[key] = save
        return key

    def store_the_rest(self) -> None:
        """Try again to store the saves that there was no room for."""
        for key, save in list(self.unstored.items()):
            self.keep(key, save)

    def delete(self, key: str) -> None:
        self.unstored.pop(key, None)
        self._storage.put(key, None)

    def tidy(self, apart_from: str) -> None:
        """Drop games in which nothing happened, and the oldest finished ones. Never any other."""
        unmoved, over = self.with_field("moves", '""'), self.with_field("over", "true")
        empty = [key for key, save in unmoved.items() if not save.is_worth_keeping]
        finished = [key for key, save in over.items() if save.is_over and key != apart_from]
        too_old = [key for key in finished[FINISHED_KEPT:] if not self.must_keep(over[key])]
        for key in empty + too_old:
            if key != apart_from:
                self.delete(key)

    def must_keep(self, save: Save) -> bool:
        """Tell whether a feature needs this game, so that it may not be deleted."""
        return any(listener(save) for listener in self._page.listeners.keeping)

    def _keys_among(self, stored: Iterable[str]) -> list[str]:
        """Pick out the keys of games, and add those of the games that only this tab has."""
        found = [key for key in stored if key.startswith(keys.GAMES) and key not in self.unstored]
        return [*found, *self.unstored]

    def _stored(self, key: str) -> Save | None:
        text = self._storage.get(key)
        if text is None:
            return None
        return self._written if text == self._written.text else read(text)

    def _new_key(self) -> str:
        return keys.with_the_time(keys.GAME, self._page.browser.clock.now(), self.get)


def played(key: str, save: Save) -> float:
    """Return when a game was last played, in seconds since 1970. Old saves have only the key's."""
    return (save.contents.played if save.contents else 0) or keys.time_in(key)


def _order(key: str, last_played: float) -> tuple[float, float]:
    """Sort games by when they were last played, and then by when they were begun."""
    return last_played or keys.time_in(key), keys.time_in(key)
