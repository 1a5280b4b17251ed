"""The prompt asks which game to play. This decides what it opens with, and what an answer means.

js/prompt.js runs its fields, since a first visitor answers it while Python is still loading.
"""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, NamedTuple

from pig_core.game import init
from pig_core.lookahead import has_target
from pig_core.match import MAX_NAME, SEED_LIMIT, SHORT_SEED_LIMIT, Match, Seat
from pig_core.players import HUMAN
from pig_core.target import Parsed, parse_target
from pig_web.saving.stored_json import WRONG_SHAPE

if TYPE_CHECKING:
    from pig_web.game.page import Page


class Answer(NamedTuple):
    """What the prompt's fields hold."""

    button: str  # "ok", "cancel" or a feature's own button. It is empty until one is pressed.
    target: str
    variant: str
    seats: tuple[Seat, ...]
    ticked: tuple[str, ...] = ()  # the names of the features' checkboxes that are ticked
    card: str = ""  # a link can have a feature show a card in place of the fields


class Prompt:
    def __init__(self, page: Page) -> None:
        self._page = page

    def ask(self, with_link: bool) -> None:
        """Open the prompt like the last game. `with_link` lets the address fill in its fields."""
        page = self._page
        page.switcher.follow()
        self.update()
        form, remembered = self.like(page.match), self.remembered()
        if page.scene.is_fixed or not page.current.match:  # nobody here chose that game
            form = remembered
        elif self.leaves_someone_out(form.seats):  # as after Play the computer
            form = form._replace(seats=remembered.seats)
        form = form._replace(ticked=tuple({*form.ticked, *remembered.ticked}))
        page.notices.clear("unused_link")
        page.view.ask(form, with_link and not page.link.is_used, over_a_game=page.current.exists)

    def update(self) -> None:
        """Draw the parts of the prompt that depend on which game is on the table."""
        self._page.view.warn_in_prompt(self._page.switcher.what_a_new_game_replaces())
        for listener in self._page.listeners.asking:
            listener()

    def new_match(self, answer: Answer, seed: int | None = None) -> Match:
        """Make the match that an answer describes. Without a seed, its dice are random."""
        catalogue = self._page.catalogue
        variant = catalogue.rule_set(answer.variant) or catalogue.offered[catalogue.preselected]
        seats = self.tidy(answer.seats)
        if seed is None:
            seed = random.SystemRandom().randrange(SHORT_SEED_LIMIT)
        target = typed_target(answer).target if has_target(variant) else None
        match = Match(init(variant, target, len(seats)), seats, seed, id=new_id())
        match.extras = dict.fromkeys(answer.ticked, True)
        return match

    def like(self, match: Match) -> Answer:
        """Return the fields as they would be for another game like this one."""
        ticked = tuple(name for name, value in match.extras.items() if value is True)
        return Answer("", "", self._page.catalogue.id_of(match.game.variant), match.seats, ticked)

    def plain(self) -> Answer:
        """Return the fields as they are on a first visit."""
        return Answer("", "", self._page.catalogue.preselected, (Seat(), Seat()))

    def tidy(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """Trim the names, and give a person the seat of any computer that is no longer there."""
        can_play = self._page.catalogue.can_play
        return tuple(Seat(_trim(name), who if can_play(who) else HUMAN) for name, who in seats)

    def remembered(self) -> Answer:
        """Return the rule set, the seats and the ticks that were last chosen on this device."""
        settings, plain = self._page.settings, self.plain()
        try:
            seats = tuple(Seat(str(name), str(who)) for name, who in settings.get("seats"))
            ticked = tuple(map(str, settings.get("ticked", ())))
        except WRONG_SHAPE:
            return plain
        variant = str(settings.get("variant", plain.variant))
        return Answer("", "", variant, seats or plain.seats, ticked)

    def with_the_remembered_names(self, answer: Answer) -> Answer:
        names = [seat.name for seat in self.remembered().seats] + [""] * len(answer.seats)
        players = [seat.player for seat in answer.seats]
        return answer._replace(seats=tuple(map(Seat, names, players)))

    def remember_the_fields(self, answer: Answer) -> None:
        if not answer.card:  # or else they were not there to be edited
            seats = [Seat(_trim(name), who) for name, who in answer.seats]
            self._page.settings.set("seats", seats)
            self._page.settings.set("ticked", answer.ticked)

    def remember_the_game(self, answer: Answer, match: Match) -> None:
        self._page.settings.set("variant", answer.variant)
        if not self.leaves_someone_out(match.seats):
            self._page.settings.set("seats", match.seats)

    def leaves_someone_out(self, seats: tuple[Seat, ...]) -> bool:
        """Tell whether these seats have only some of the people last named in the prompt."""
        people = {seat.name for seat in self.remembered().seats if seat.player == HUMAN} - {""}
        return {seat.name for seat in seats if seat.name} < people


def typed_target(answer: Answer) -> Parsed:
    """Read the winning score that was typed. After Cancel, nothing counts as typed."""
    return parse_target(answer.target if answer.button == "ok" else "")


def new_id() -> int:
    return random.SystemRandom().randrange(SEED_LIMIT)


def _trim(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME]
