"""Keep the current game, and its save, in step with every other tab.

Each game is stored under a key of its own. One more key, "current", is a pointer: it holds the key
of the game that all tabs should show.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pig_core.match import Match
from pig_web.game.catalogue import NotDownloaded
from pig_web.language import joined, tr
from pig_web.saving import keys
from pig_web.saving.format import Reopened, Save, Unusable, reopen, write
from pig_web.saving.games import Games, played

if TYPE_CHECKING:
    from pig_web.game.page import Page


class CurrentGame:
    def __init__(self, page: Page) -> None:
        self.match: Match | None = None
        self.key = ""
        self.games = Games(page)
        # A feature with unsaved work of its own replaces this. It returns whether all is stored.
        self.store_other_work: Callable[[], bool] = lambda: True
        self._page, self._storage, self._clock = page, page.browser.storage, page.browser.clock
        self._seen: tuple[str, str | None] = "", None  # the pointer and its text, at the last look
        # The other tabs' game, if this one can't open it. The pointer is then left to them.
        self._unopened: Save | None = None

    @property
    def exists(self) -> bool:
        """Tell whether there is a game: in this tab, or in storage until it can be opened."""
        return self.match is not None or self._unopened is not None

    @property
    def in_progress(self) -> bool:
        return self.match is not None and self.match.game.winner is None

    @property
    def is_over(self) -> bool:
        return self.match is not None and self.match.game.winner is not None

    def as_save(self) -> Save | None:
        return self.save_of(self.match) if self.match else None

    def save_of(self, match: Match) -> Save:
        return write(match, self._page.catalogue, self._clock.now())

    def at_stake(self) -> Save | None:
        """Return the unfinished game that a new one would replace, if there is one."""
        save = self.as_save() or self._unopened
        return save if save and save.is_under_way else None

    def has_left_behind(self, save: Save) -> bool:
        """Tell whether that game is unfinished, and has moves that the current one lacks."""
        ours = self.as_save()
        return save.is_under_way and not (ours and ours.continues(save))

    def ids_in_storage(self) -> list[str]:
        """List the ids that the stored game uses, before it has been opened."""
        save = self.games.get(self._look()[0])
        return save.ids if save else []

    def last_played(self) -> float:
        """Give the time of this game's last save, in seconds since 1970."""
        save = self.games.get(self.key)
        return played(self.key, save) if save else self._clock.now()

    def catch_up(self) -> Reopened | None:
        """Take up the stored game, if it has changed. Raises what `reopen` does if it can't."""
        if self._look() == self._seen and not self._unopened:
            return None
        if self.match and self.save_of(self.match).is_worth_keeping:
            self._keep(self.match)
        self._seen, self._unopened = self._look(), None
        key, ours = self._seen[0], self.as_save()
        theirs = self.games.get(key)
        if not theirs or (ours and ours.continues(theirs) and not theirs.continues(ours)):
            return None
        try:
            reopened = reopen(theirs, self._page.catalogue)
        except (Unusable, NotDownloaded):
            self._unopened = theirs
            raise
        self.match, self.key = reopened.match, key
        return reopened

    def save(self) -> None:
        """Store the current game, or show a notice that it can't be stored."""
        if not self.match:
            return
        self._keep(self.match)
        if self.key in self.games.unstored:
            what = tr("This game can’t be saved: the browser’s storage is full or blocked.")
            self._page.notices.show("unsaved", what)
        elif self._unopened:
            what = tr("Another tab’s game can’t be opened here, and may need a newer version.")
            kept = tr("This game plays on, and is kept under New game, in Earlier games.")
            self._page.notices.show("unsaved", joined(what, kept))
        else:
            self._page.notices.clear("unsaved")
            self._point_to(self.key)

    def replace(self, match: Match) -> None:
        """Make this the current game, in every tab."""
        self.key = self.games.key_for(self.save_of(match))
        self.match, self._unopened = match, None
        self.games.tidy(apart_from=self.key)
        self.save()

    def set_aside(self) -> None:
        """Leave a game that can't be opened among the earlier ones."""
        self._unopened = None
        self._point_to("")

    def store_the_rest(self) -> bool:
        """Try again to store what only this tab has. Return whether it may now be closed."""
        self.games.store_the_rest()
        has_games = any(save.is_worth_keeping for save in self.games.unstored.values())
        return self.store_other_work() and not has_games

    def _keep(self, match: Match) -> None:
        self.key = self.games.keep(self.key, self.save_of(match))
        self.store_the_rest()

    def _look(self) -> tuple[str, str | None]:
        """Follow the pointer, and return the key that it holds and the text under that key."""
        key = self._storage.get(keys.CURRENT)
        if key is None:
            key = keys.FIRST_GAME
        return key, self._storage.get(key)

    def _point_to(self, key: str) -> None:
        if key != self._seen[0] or not key:
            self._storage.put(keys.CURRENT, key)
        self._seen = self._look()
