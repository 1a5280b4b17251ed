"""The current game. It is held here and nowhere else, and all tabs follow a pointer to its key."""

from collections.abc import Callable, Iterator

from pig_core.match import Match
from pig_web.game.catalogue import Catalogue, WorkshopNeeded
from pig_web.game.notices import Notices, Topic
from pig_web.language import joined, tr
from pig_web.ports import Clock, Store
from pig_web.saving import keys
from pig_web.saving.format import Reopened, Save, Unusable, reopen, write
from pig_web.saving.games import Games, played


class CurrentGame:
    def __init__(self, store: Store, clock: Clock, notices: Notices, catalogue: Catalogue) -> None:
        self.match: Match | None = None
        self.games = Games(store, clock, catalogue)
        self._store, self._clock, self._notices, self._catalogue = store, clock, notices, catalogue
        self.store_the_texts: Callable[[], bool] = lambda: True  # the workshop's, once it is open
        self._key = ""
        self._seen: tuple[str, str | None] = "", None  # the pointer and its text, at the last look
        # The other tabs' game, if this one can't open it. The pointer is then left to them.
        self._unopened: Save | None = None

    @property
    def exists(self) -> bool:
        """In this tab, or else in storage, waiting until it can be opened."""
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
        return write(match, self._catalogue, self._clock.now())

    def at_stake(self) -> Save | None:
        """The unfinished game that a new one would replace, even if it can't be opened yet."""
        save = self.as_save() or self._unopened
        return save if save and save.is_under_way else None

    def has_left_behind(self, save: Save) -> bool:
        """Whether that game is unfinished, and has moves that the current one lacks."""
        ours = self.as_save()
        return save.is_under_way and not (ours and ours.continues(save))

    def needs_the_workshop(self) -> bool:
        """Whether the stored game does."""
        save = self.games.get(self._look()[0])
        return save is not None and any(map(self._catalogue.text, save.ids))

    def earlier_games(self) -> Iterator[tuple[str, Save]]:
        """Go through the other games and their keys, reading only as far as is asked."""
        for key, save in self.games.newest_first():
            if not self.has_key(key) and save.is_worth_keeping:
                yield key, save

    def has_key(self, key: str) -> bool:
        return key == self._key

    def last_played(self) -> float:
        """Give the time of this game's last save, in seconds since 1970."""
        save = self.games.get(self._key)
        return played(self._key, save) if save else self._clock.now()

    def catch_up(self) -> Reopened | None:
        """Take up the stored game, if it is news. Raises what `reopen` does if it can't be."""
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
            reopened = reopen(theirs, self._catalogue)
        except (Unusable, WorkshopNeeded):
            self._unopened = theirs
            raise
        self.match, self._key = reopened.match, key
        return reopened

    def save(self) -> None:
        if not self.match:
            return
        self._keep(self.match)
        if self._key in self.games.unstored:
            what = tr("This game can’t be saved: the browser’s storage is full or blocked.")
            self._notices.show(Topic.UNSAVED, what)
        elif self._unopened:
            what = tr("Another tab’s game can’t be opened here, and may need a newer version.")
            kept = tr("This game plays on, and is kept under New game, in Earlier games.")
            self._notices.show(Topic.UNSAVED, joined(what, kept))
        else:
            self._notices.clear(Topic.UNSAVED)
            self._point_to(self._key)

    def replace(self, match: Match) -> None:
        """Make this the current game, in every tab."""
        self._key = self.games.key_for(self.save_of(match))
        self.match, self._unopened = match, None
        self.games.tidy(apart_from=self._key)
        self.save()

    def rewind(self, match: Match) -> None:
        """Go back to an earlier state of the same game, in every tab."""
        self.match = match
        self.save()

    def set_aside(self) -> None:
        """Leave a game that can't be opened among the earlier ones."""
        self._unopened = None
        self._point_to("")

    def store_the_rest(self) -> bool:
        """Try again to store what only this tab has. Returns whether it may now be closed."""
        self.games.store_the_rest()
        has_games = any(save.is_worth_keeping for save in self.games.unstored.values())
        return self.store_the_texts() and not has_games

    def _keep(self, match: Match) -> None:
        self._key = self.games.keep(self._key, self.save_of(match))
        self.store_the_rest()

    def _look(self) -> tuple[str, str | None]:
        key = self._store.get(keys.CURRENT)
        if key is None:
            key = keys.FIRST_GAME
        return key, self._store.get(key)

    def _point_to(self, key: str) -> None:
        if key != self._seen[0] or not key:
            self._store.put(keys.CURRENT, key)
        self._seen = self._look()
