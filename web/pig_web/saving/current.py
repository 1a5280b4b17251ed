"""The one saved game, which other tabs share, in storage that may be full or blocked.

Whatever a game replaces goes on the shelf first, so nothing is ever simply overwritten.
"""

from collections.abc import Callable
from functools import partial

from pig_core.match import Match
from pig_web.notices import Notices, Topic
from pig_web.ports import Action, Clock, Store
from pig_web.saving.earlier import Shelf
from pig_web.saving.format import Unusable, decode, encode, summarise
from pig_web.saving.unfinished import GAME
from pig_web.words import status as words


class Tabs:
    def __init__(
        self, store: Store, clock: Clock, notices: Notices, sit_down: Callable[[Match, str], object]
    ) -> None:
        self.match: Match | None = None  # the one that this tab shows
        self.shelf, self._clock = Shelf(store, clock), clock
        self._store, self._notices, self._sit_down = store, notices, sit_down
        self._seen: str | None = None  # the save as this tab last read or wrote it
        self._behind = False  # the save is one that this tab can't read, so ours goes on the shelf

    def resume(self) -> Match | None:
        """The saved match. One that can't be continued is set aside, with a message."""
        self._seen = self._store.get("game")
        if self._seen is None:
            return None
        if GAME in self._clock.froze:
            self._behind = not self._set_aside()
            what = f"Your last game froze the page, so it was not resumed. {words.SHELF}"
            self._notices.show(Topic.SET_ASIDE, what)
            return None
        try:
            match, message = decode(self._seen)
        except Unusable as why:
            self._behind = not self._set_aside()
            where = "There is no room to move it." if self._behind else words.SHELF
            self._notices.show(Topic.SET_ASIDE, f"Your saved game {why}. {where}")
            return None
        self._take_up(match, message)
        return match

    def follow(self) -> bool:
        """Take up what another tab has saved, and return whether there was anything."""
        text = self._store.get("game")
        if text == self._seen:
            return False
        self._seen, self._behind = text, False
        if text is None:
            return False
        try:
            match, message = decode(text)
        except Unusable:
            self._behind = True
            if self.match:
                self.save(self.match)
            return False
        if self.match and match.id != self.match.id:
            self._offer_back(self.match, "Another tab started a new game, which is now shown here.")
        self._notices.clear(Topic.UNSAVED)
        self._take_up(match, message)
        self._sit_down(match, f"Updated from another tab. {words.position(match)}")
        return True

    def save(self, match: Match) -> None:
        text = encode(match)
        if self._behind and self.shelf.put(text):
            what = "Another tab has a game that needs a newer version of Pig. This one plays on."
            self._notices.show(Topic.UNSAVED, f"{what} {words.SHELF}")
        elif not self._behind and self._store.put("game", text):
            self._seen = text
            self._notices.clear(Topic.UNSAVED)
        else:
            why = "the browser’s storage is full or blocked"
            self._notices.show(Topic.UNSAVED, f"This game can’t be saved: {why}.")

    def replace(self, match: Match) -> None:
        """Make this the saved game."""
        self._notices.clear(*set(Topic) - {Topic.NEW_VERSION, Topic.SET_ASIDE, Topic.ODD})
        self._clock.forgive(GAME)
        replaced, self.match = self.match, match
        if replaced and replaced.id != match.id:
            self._offer_back(replaced, f"The game at {words.scores(replaced.game)} was replaced.")
        if self._seen and not (replaced and summarise(self._seen).id == str(replaced.id)):
            self._behind = not self._set_aside()
        self.save(match)

    def offer_new_version(self, switch: Action) -> None:
        def accept() -> None:
            self.follow()
            if self.match and self._behind:  # make this tab's game the one that opens
                self.replace(self.match)
            switch()

        self._notices.show(Topic.NEW_VERSION, "A new version is ready.", "Switch", accept)

    def restore(self, key: str) -> None:
        try:
            match, message = decode(self._store.get(key) or "", any_rules=True)
        except Unusable as why:
            self._notices.show(Topic.SET_ASIDE, f"That game {why}.")
        else:
            self._bring_back(match, message, key)

    def _bring_back(self, match: Match, message: str, key: str | None) -> None:
        self.follow()
        text = key and self._store.get(key)
        if key:
            self._store.put(key, None)
        self.replace(match)
        if key and self._seen != encode(match):  # it could not be saved
            self._store.put(key, text)
        self._notices.clear(Topic.SET_ASIDE)
        self._take_up(match, message)
        self._sit_down(match, f"Restored. {words.position(match)}")

    def _take_up(self, match: Match, message: str) -> None:
        self.match = match
        if message and match.game.winner is None:
            self._notices.show(Topic.EDITED, message)

    def _offer_back(self, match: Match, message: str) -> None:
        if match.begun:
            undo = partial(self._bring_back, match, "", self.shelf.put(encode(match)))
            if match.game.winner is None:
                self._notices.show(Topic.REPLACED, message, "Undo", undo)

    def _set_aside(self) -> bool:
        # Remove it first: there may be no room for two copies.
        if self._store.put("game", None) and self.shelf.put(self._seen or ""):
            self._seen = None
            return True
        self._store.put("game", self._seen)
        return False
