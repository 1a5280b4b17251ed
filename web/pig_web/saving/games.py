"""Every game on this device, each under a key of its own.

One rule keeps every move: a game gives way only to a save that continues it. A save that would
overwrite other moves gets a new key, and one that can't be stored stays in this tab until it can.

There may be thousands of games, and reading one is slow, so nothing here reads them all at once.
"""

from collections.abc import Iterable, Iterator

from pig_web.game.catalogue import Catalogue
from pig_web.ports import Clock, Store
from pig_web.saving import keys
from pig_web.saving.format import Save, read

FINISHED_KEPT = 12


class Games:
    def __init__(self, store: Store, clock: Clock, catalogue: Catalogue) -> None:
        self.unstored: dict[str, Save] = {}
        self._store, self._clock, self._catalogue = store, clock, catalogue
        self._written = read("")  # the latest, so that a move need not parse it again

    def get(self, key: str) -> Save | None:
        return self.unstored.get(key) or self._stored(key)

    def newest_first(self) -> Iterator[tuple[str, Save]]:
        """Go through every game and its key, the latest to be played first.

        Each is read only when it is asked for.
        """
        self.store_the_rest()
        found = self._store.search(r'"played": *\d{1,11}')
        times = {key: float(field.partition(":")[2]) for key, field in found.items()}
        times |= {key: played(key, save) for key, save in self.unstored.items()}

        def when(key: str) -> tuple[float, float]:
            begun = keys.time_in(key)
            return times.get(key) or begun, begun

        for key in sorted(self._keys_among(self._store.keys()), key=when, reverse=True):
            if save := self.get(key):
                yield key, save

    def with_field(self, name: str, value: str) -> dict[str, Save]:
        """Read the games that may have this value in their JSON, and leave the rest unread.

        The value is a regular expression. This only searches their texts, so the caller must
        still check each one.
        """
        self.store_the_rest()
        return self._read(self._keys_among(self._store.search(f'"{name}": *{value}')))

    def todays(self) -> Save | None:
        """Give today's game, if it has been begun."""
        saves = self.with_field("daily", str(self._clock.day())).values()
        return next(filter(self.is_todays, saves), None)

    def key_for(self, save: Save) -> str:
        """That of this game, as far as it has been played by now, or else a new one."""
        copies = self.with_field("id", f'"?{save.contents.id}') if save.contents else {}
        found = (key for key, other in copies.items() if other.continues(save))
        return next(found, "") or self._new_key()

    def keep(self, key: str, save: Save) -> str:
        """Returns the key that it now has."""
        self.unstored.pop(key, None)
        there = self._stored(key)
        if there and there.continues(save):
            return key
        if there and not save.continues(there):
            key = self._new_key()
        # A workshop game is only saved if its text is.
        if self._catalogue.keep_texts(save.ids) and self._store.put(key, save.text):
            self._written = save
        else:
            self.unstored[key] = save
        return key

    def store_the_rest(self) -> None:
        for key, save in list(self.unstored.items()):
            self.keep(key, save)

    def delete(self, key: str) -> None:
        self.unstored.pop(key, None)
        self._store.put(key, None)

    def tidy(self, apart_from: str) -> None:
        """Drop games in which nothing happened, and the oldest finished ones. Never any other."""
        unmoved, over = self.with_field("moves", '""'), self.with_field("over", "true")
        empty = [key for key, save in unmoved.items() if not save.is_worth_keeping]
        finished = [key for key, save in over.items() if save.is_over and key != apart_from]
        too_old = [key for key in finished[FINISHED_KEPT:] if not self.is_todays(over[key])]
        for key in empty + too_old:
            if key != apart_from:
                self.delete(key)

    def is_todays(self, save: Save) -> bool:
        """That one is never deleted, as there is only one try."""
        return save.daily == self._clock.day() and save.is_worth_keeping

    def _keys_among(self, stored: Iterable[str]) -> list[str]:
        """Pick out the keys of games, and add those of the games that only this tab has."""
        found = [key for key in stored if key.startswith(keys.GAMES) and key not in self.unstored]
        return [*found, *self.unstored]

    def _read(self, found: list[str]) -> dict[str, Save]:
        """Read the games with these keys. The latest to be played comes first."""
        saves = [(key, save) for key in found if (save := self.get(key))]
        saves.sort(key=lambda each: (played(*each), keys.time_in(each[0])), reverse=True)
        return dict(saves)

    def _stored(self, key: str) -> Save | None:
        text = self._store.get(key)
        if text is None:
            return None
        return self._written if text == self._written.text else read(text)

    def _new_key(self) -> str:
        return keys.with_the_time(keys.GAME, self._clock.now(), self.get)


def played(key: str, save: Save) -> float:
    """When, in seconds since 1970. The key's time stands in where the save has none."""
    return (save.contents.played if save.contents else 0) or keys.time_in(key)
