"""The one saved game, which other tabs share, in storage that may be full or blocked."""

from collections.abc import Callable

from pig_core.match import Match
from pig_web import words
from pig_web.ports import Clock, Store, View
from pig_web.saves import Unusable, decode, encode


class Tabs:
    def __init__(
        self, view: View, store: Store, clock: Clock, sit_down: Callable[[Match, str], object]
    ) -> None:
        self.match: Match | None = None  # the one that this tab shows
        self.foreign = False  # it came from another tab, and we have not played in it
        self._view, self._store, self._clock, self._sit_down = view, store, clock, sit_down
        self._seen: str | None = None  # the save as this tab last read or wrote it
        self._obstacle = ""  # why the save must not be overwritten
        self._warned_about: int | None = None

    def resume(self) -> Match | None:
        """The unfinished match. One that can't be continued is set aside, with a message."""
        self._seen = self._store.get("game")
        if self._seen is None:
            return None
        try:
            match, message = decode(self._seen)
        except Unusable as why:
            if self._set_aside(self._seen):
                self._view.notify(f"Your saved game {why}. It has been set aside, not deleted.")
            else:
                self._obstacle = f"an earlier save {why}, and there is no room to set it aside"
                self._view.notify(f"Games can’t be saved: {self._obstacle}.")
            return None
        if match.game.winner is None:
            self.match = match
            if message:
                self._view.notify(message)
        return self.match

    def follow(self) -> bool:
        """Take up what another tab has saved, and return whether there was anything."""
        text = self._store.get("game")
        if text == self._seen:
            return False
        self._seen, self._obstacle = text, ""
        try:
            match = None if text is None else decode(text)[0]
        except Unusable as why:
            self._obstacle = f"another tab’s save {why}. Reload to go on saving"
            return False
        if match:
            if self.match and match.id != self.match.id:
                self._offer_back("Another tab started a new game, which is now shown here.")
            self.match, self.foreign = match, True
            self._sit_down(match, f"Updated from another tab. {words.position(match)}")
        return bool(match)

    def save(self, match: Match) -> None:
        if self.foreign and match is not self.match:
            self._offer_back("This game has replaced one from another tab.")
        self.match, self.foreign = match, False
        text = encode(match)
        if not self._obstacle and self._store.put("game", text):
            self._seen, self._warned_about = text, None
        elif self._warned_about != match.id:
            self._warned_about = match.id
            why = self._obstacle or "the browser’s storage is full or blocked"
            self._view.notify(f"This game can’t be saved: {why}.")

    def _offer_back(self, message: str) -> None:
        def restore(replaced: Match) -> None:
            self.follow()
            self.foreign = True
            self.save(replaced)
            self._sit_down(replaced, f"Restored. {words.position(replaced)}")

        if (match := self.match) and match.game.winner is None and match.moves:
            self._view.notify(message, "Undo", lambda: restore(match))

    def _set_aside(self, text: str) -> bool:
        key = f"set-aside:{int(self._clock.now() * 1000)}"
        # Remove it first: there may be no room for two copies.
        if self._store.put("game", None) and self._store.put(key, text):
            self._seen = None
            return True
        self._store.put("game", text)
        return False
