"""The current game. It is held here and nowhere else, and stored where all tabs share it.

One rule keeps every move: a stored game gives way only to a save that continues it. Anything else
that is in the way goes among the earlier games first.
"""

from pig_core.match import Match
from pig_web.catalogue import Catalogue, WorkshopNeeded
from pig_web.notices import Notices, Topic
from pig_web.ports import Clock, Store
from pig_web.saving import keys
from pig_web.saving.earlier import EarlierGames
from pig_web.saving.format import Reopened, Save, Unusable, read, reopen, write
from pig_web.words import notices as words
from pig_web.words.common import joined


class CurrentGame:
    def __init__(self, store: Store, clock: Clock, notices: Notices, catalogue: Catalogue) -> None:
        self.match: Match | None = None
        self._store, self._clock, self._notices, self._catalogue = store, clock, notices, catalogue
        self._earlier = EarlierGames(store, clock)
        self._stored: Save | None = None  # as this tab last read or wrote it
        # Whether the stored game is one that this tab can't take up. It is then left for the tab
        # that can, and this tab's own game is saved among the earlier ones.
        self._plays_alone = False
        self._waiting_for_room: list[Save] = []  # replaced while storage was full

    @property
    def exists(self) -> bool:
        """In this tab, or else in storage, waiting until it can be opened."""
        return self.match is not None or self._plays_alone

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
        save = self.as_save() or self._stored
        return save if save and save.is_under_way else None

    def needs_the_workshop(self) -> bool:
        """Whether the stored game does."""
        return any(map(self._catalogue.text, read(self._store.get(keys.GAME) or "").ids))

    def catch_up(self) -> Reopened | None:
        """Take up the stored game, if it is news. Raises what `reopen` does if it can't be."""
        text = self._store.get(keys.GAME)
        if text == (self._stored.text if self._stored else None) and not self._plays_alone:
            return None
        self._stored, self._plays_alone = None if text is None else read(text), False
        if not self._stored:
            return None
        ours = self.as_save()
        has_own_moves = ours is not None and not self._stored.continues(ours)
        if ours and has_own_moves and ours.continues(self._stored):
            self.save()
            return None
        try:
            reopened = reopen(self._stored, self._catalogue)
        except (Unusable, WorkshopNeeded):
            self._plays_alone = True
            raise
        if ours and has_own_moves and not self._keep_among_earlier(ours):
            self._plays_alone = True
            return None
        self.match = reopened.match
        return reopened

    def save(self) -> None:
        waiting = self._waiting_for_room
        self._waiting_for_room = [save for save in waiting if not self._keep_among_earlier(save)]
        if not self._try_to_save():
            self._notices.show(Topic.UNSAVED, words.NOT_SAVED)
        elif self._plays_alone:
            self._notices.show(Topic.UNSAVED, joined(words.PLAYS_ON_ALONE, words.IS_KEPT))
        else:
            self._notices.clear(Topic.UNSAVED)

    def replace(self, match: Match) -> None:
        """Make this the current game, in every tab."""
        ours = self.as_save()
        if ours and not (self._stored and self._stored.continues(ours)):
            self._waiting_for_room.append(ours)  # it has moves that are not stored
        self.match, self._plays_alone = match, False
        self.save()
        self._earlier.trim(self._stored)

    def set_aside_stored(self) -> bool:
        """Move the stored game among the earlier ones. False if there is no room."""
        self._plays_alone = False
        if not self._stored:
            return True
        self._store.put(keys.GAME, None)  # first, as there may be no room for two copies
        if not self._keep_among_earlier(self._stored):
            self._store.put(keys.GAME, self._stored.text)
            return False
        self._stored = None
        return True

    def earlier_games(self) -> dict[int, Save]:
        self._earlier.trim(self._stored)
        saves, ours = self._earlier.saves(), self.as_save()
        for save in self._waiting_for_room:
            if not (ours and ours.continues(save)):
                saves = {time: each for time, each in saves.items() if not save.continues(each)}
                saves = {max(saves, default=0) + 1: save} | saves
        return saves

    def has_left_behind(self, save: Save) -> bool:
        """Whether that game is unfinished, and has moves that the current one lacks."""
        ours = self.as_save()
        return save.is_under_way and not (ours and ours.continues(save))

    def latest_copy(self, save: Save) -> Save:
        """The game may have gone on since this copy was made, in this tab or in another."""
        for other in self.as_save(), self._stored, *self.earlier_games().values():
            if other and other.continues(save):
                save = other
        return save

    def _try_to_save(self) -> bool:
        ours = self.as_save()
        if not (ours and self._keep_texts(ours)):
            return False
        if self._plays_alone:
            return self._earlier.keep(ours)
        if self._stored and not ours.continues(self._stored) and not self.set_aside_stored():
            return False
        if not self._store.put(keys.GAME, ours.text):
            return False
        self._stored = ours
        return True

    def _keep_among_earlier(self, save: Save) -> bool:
        return not save.is_worth_keeping or (self._keep_texts(save) and self._earlier.keep(save))

    def _keep_texts(self, save: Save) -> bool:
        """A workshop game is only saved if its text is."""
        return self._catalogue.keep_texts(save.ids)
