"""Today's game: the same dice for everyone on one date, and one try."""

import random
from dataclasses import dataclass

from pig_core.match import SHORT_SEED_LIMIT, Seat
from pig_core.players import PERFECT
from pig_web.daily import words
from pig_web.game.catalogue import Catalogue
from pig_web.game.notices import Notices, Topic
from pig_web.game.prompt import for_the_computer, new_match
from pig_web.game.scene import Table
from pig_web.game.words import status
from pig_web.language import joined, tr
from pig_web.ports import Answer, Clock
from pig_web.records.records import Record
from pig_web.saving.current import CurrentGame
from pig_web.saving.switching import Switcher


@dataclass
class Daily:
    clock: Clock
    catalogue: Catalogue
    current: CurrentGame
    record: Record
    notices: Notices
    switcher: Switcher
    table: Table

    @property
    def is_on_the_table(self) -> bool:
        return self.current.match is not None and self.current.match.daily == self.clock.day()

    def play(self) -> None:
        self.switcher.follow()
        if self.is_on_the_table:
            return
        if begun := self.current.games.todays():
            self.switcher.restore(begun)
            return
        variant = for_the_computer(self.catalogue.preselected, self.catalogue)
        seed = random.Random(f"day {self.clock.day()}").randrange(SHORT_SEED_LIMIT)
        match = new_match(
            Answer("ok", "", variant, (Seat(), Seat("", PERFECT))), self.catalogue, seed
        )
        match.daily = self.clock.day()
        rule = tr("Everyone has these dice today, and one try.")
        self.switcher.replace(match, joined(rule, status.opening(match)))
        self.table.pause.start()

    def offer(self) -> str:
        """The label of a button for it, if it is due. In mid-game a notice has that button."""
        label = tr("Play today’s game") if self.is_due() else ""
        self.notices.clear(Topic.DAILY)
        if label and self.current.in_progress:
            self.notices.show(Topic.DAILY, tr("There is a new game for today."), label, self.play)
        return label

    def is_due(self) -> bool:
        """Whether the table has an earlier day's game, or any that was finished before today."""
        match, today = self.current.match, self.clock.day()
        if match and match.daily:
            is_old = match.daily < today
        else:
            is_old = self.current.is_over and self.clock.day(self.current.last_played()) < today
        return is_old and not self.current.games.todays()

    def label(self) -> str:
        """For its button."""
        if save := self.current.games.todays():
            return tr("Carry on") if save.is_under_way else tr("See your result")
        days = self.record.streak_on(self.clock.day())
        return words.streak(days) if days else tr("One try a day")
