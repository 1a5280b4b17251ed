"""Start or resume today's game, and offer it when a new day has come.

A match is a day's game if `match.extras["daily"]` has that day, counted from 1970.
"""

import random

from pig_core.match import SHORT_SEED_LIMIT, Match, Seat, Step
from pig_core.players import PERFECT
from pig_web.daily import streak, words
from pig_web.game.listeners import Label, Shared
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.game.words import endings, status
from pig_web.language import joined, tr
from pig_web.saving.format import Save


class Daily:
    def __init__(self, page: Page) -> None:
        self._page, self._storage, self._clock = page, page.browser.storage, page.browser.clock
        self._is_due = False  # the table has an old game, and today's has not been begun
        page.listeners.opening.append(self._opening)
        page.listeners.answered.append(self._answered)
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)
        page.listeners.keeping.append(self._is_todays)  # since there is only one try
        page.listeners.listing.append(_label_a_save)
        page.listeners.sharing.append(self._share)

    def play(self) -> None:
        page, today = self._page, self._clock.day()
        page.switcher.follow()
        if page.link.card == "daily":
            page.link.use_up()
        if day_of(page.match) == today:
            return
        if begun := self._todays_save():
            page.switcher.restore(begun)
            return
        variant = page.catalogue.long_enough(page.catalogue.preselected)
        answer = Answer("ok", "", variant, (Seat(), Seat("", PERFECT)))
        match = page.prompt.new_match(
            answer, random.Random(f"day {today}").randrange(SHORT_SEED_LIMIT)
        )
        match.extras["daily"] = today
        rule = tr("Everyone has these dice today, and one try.")
        page.flow.start(match, joined(rule, status.opening(match)))

    def label(self) -> str:
        """Word the small line on the prompt's button."""
        if save := self._todays_save():
            return tr("Carry on") if save.is_under_way else tr("See your result")
        days = streak.days_on(self._storage, self._clock.day())
        return words.streak(days) if days else tr("One try a day")

    def look_at_the_date(self) -> None:
        """Find out whether to offer today's game. In mid-game, a notice does that."""
        page, today = self._page, self._clock.day()
        if day := day_of(page.match):
            is_old = day < today
        else:
            is_old = page.current.is_over and self._clock.day(page.current.last_played()) < today
        self._is_due = is_old and not self._todays_save()
        page.notices.clear("daily")
        if self._is_due and page.current.in_progress:
            what = tr("There is a new game for today.")
            page.notices.show("daily", what, tr("Play today’s game"), self.play)

    def _opening(self, answer: Answer) -> bool:
        if self._page.link.card == "daily" and day_of(self._page.match) == self._clock.day():
            self._page.link.use_up()  # whoever opens its link again wants to carry on
        return False

    def _answered(self, answer: Answer) -> bool:
        if answer.card == "daily":
            self._page.link.use_up()
        if answer.button == "daily":
            self.play()
        return answer.button == "daily"

    def _game_changed(self, match: Match, step: Step | None) -> None:
        if step and day_of(match):
            streak.count(self._storage, day_of(match))
        if step and not day_of(match):  # it has been played today, though it is not saved yet
            self._is_due = False
        elif not step or match.is_over:
            self.look_at_the_date()

    def _describe(self, scene: Scene) -> None:
        match, day = scene.match, day_of(scene.match)
        if day:
            scene.is_fixed = scene.hidden["#mover"] = True
            scene.texts["#last-turn"] = endings.last_turn_of(match) or words.title(day)
        if day and "share" in self._page.features:
            scene.main_button = ".btn-share"
        if match.is_over and day == self._clock.day():
            days = words.streak(streak.days_on(self._storage, day))
            scene.texts["#record"] = joined(days, tr("Come back tomorrow for the next."))
        if match.is_over and self._is_due:
            scene.offer_a_game(tr("Play today’s game"), self.play)

    def _share(self, match: Match, shared: Shared) -> Shared:
        if not day_of(match):
            return shared
        review = self._page.features.get("review")
        cost = review.cost(0) if review else None
        return Shared(words.result(self._page.site.name, match, day_of(match), cost), "daily")

    def _todays_save(self) -> Save | None:
        saves = self._page.current.games.with_field("daily", str(self._clock.day())).values()
        return next(filter(self._is_todays, saves), None)

    def _is_todays(self, save: Save) -> bool:
        return _day_of_a_save(save) == self._clock.day() and save.is_worth_keeping


def day_of(match: Match) -> int:
    """Return the day whose game this is, or 0 if it is an ordinary game."""
    return 0 if match.has_changed_hands else _checked(match.extras.get("daily"))


def _day_of_a_save(save: Save) -> int:
    return (
        0 if save.contents and save.contents.changed_hands else _checked(save.extras.get("daily"))
    )


def _checked(day: object) -> int:
    return day if type(day) is int and 0 <= day <= 10**6 else 0


def _label_a_save(save: Save, label: Label) -> Label:
    day = _day_of_a_save(save)
    return Label(words.title(day)) if day else label
