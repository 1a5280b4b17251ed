"""Start or resume a day's game, and offer today's when a new day has come.

A match is a day's game if `match.extras["daily"]` has that day, counted from 1970.
"""

import random

from pig_core.match import SHORT_SEED_LIMIT, Match, Seat, Step
from pig_core.players import PERFECT
from pig_web.daily import words
from pig_web.daily.history import History, Played
from pig_web.game.listeners import Label, Shared
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.game.words import endings, status
from pig_web.language import joined, tr
from pig_web.saving.format import Save

_LOOK_EVERY = 15  # seconds. One long timer to midnight would be late on a device that sleeps.


class Daily:
    def __init__(self, page: Page) -> None:
        self.history = page.to_transfer["days"] = History(page.browser.storage)
        self._page, self._clock = page, page.browser.clock
        self._today = self._clock.day()  # when the date was last looked at
        self._links_day: int = page.browser.address.read_link().get("day", 0)  # from prompt.js
        self._is_another_days = False  # the game on the table is from some other day
        page.link.why_ignored["daily"] = words.why_ignored
        page.listeners.opening.append(self._opening)
        page.listeners.answered.append(self._answered)
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(self._describe)
        page.listeners.judged.append(self._note_the_accuracy)
        page.listeners.keeping.append(self._is_still_current)
        page.listeners.listing.append(_label_a_save)
        page.listeners.sharing.append(self._share)
        self._keep_watch()

    def play(self, day: int = 0) -> None:
        """Go to this day's game, or else to today's. Each day has only one try."""
        page, day = self._page, day or self._clock.day()
        page.switcher.follow()
        if page.link.card == "daily" and day == self._offered_day():
            page.link.use_up()
        if day_of(page.match) == day:
            return
        if begun := self._save_of(day):
            page.switcher.restore(begun)
        elif played := self.history.days().get(day):  # on another device, or its save has gone
            what = tr("You have had your one try at {date}.", date=words.date(day))
            if not page.current.exists:
                page.prompt.ask(with_link=False)
            page.notices.show("daily", joined(what, words.accuracy_if_known(played)))
            return
        else:
            self._start(day)
        page.notices.clear("daily")  # they know that it is another day's, as they asked for it

    def is_under_way(self, day: int) -> bool:
        return bool((save := self._save_of(day)) and save.is_under_way)

    def label(self) -> str:
        """Word the small line on the prompt's button."""
        day, today = self._offered_day(), self._clock.day()
        if save := self._save_of(day):
            return tr("Carry on") if save.is_under_way else tr("See your result")
        if played := self.history.days().get(day):
            return words.accuracy_if_known(played) or tr("Played")
        if day < today:
            return tr("One try, which adds to no streak")
        days = self.history.streak(today)
        return words.streak(days) if days else tr("One try a day")

    def notice_midnight(self) -> None:
        """Bring the page up to date if the date has changed since it was drawn."""
        if self._clock.day() != self._today:
            self._update_the_offer()
            self._page.redraw()
            self._page.prompt.update()

    def _keep_watch(self) -> None:
        self._clock.call_later(_LOOK_EVERY, self._keep_watch)
        self.notice_midnight()

    def _update_the_offer(self) -> None:
        """Find out whether to offer today's game. In mid-game, a notice does that."""
        page = self._page
        self._today = today = self._clock.day()
        if day := day_of(page.match):
            self._is_another_days = day != today
        else:
            last_played = self._clock.day(page.current.last_played())
            self._is_another_days = page.current.is_over and last_played < today
        page.notices.clear("daily")
        if page.current.in_progress and self._is_due():
            what = tr("There is a new game for today.")
            page.notices.show("daily", what, tr("Play today’s game"), self.play)

    def _is_due(self) -> bool:
        return self._is_another_days and self._today not in self.history.days()

    def _start(self, day: int) -> None:
        page = self._page
        variant = page.catalogue.long_enough(page.catalogue.preselected)
        answer = Answer("ok", "", variant, (Seat(), Seat("", PERFECT)))
        seed = random.Random(f"day {day}").randrange(SHORT_SEED_LIMIT)
        match = page.prompt.new_match(answer, seed)
        match.extras["daily"] = day
        rule = tr("Everyone has these dice, and one try.")
        if day < self._clock.day():
            rule = joined(rule, tr("This day is over, so it adds to no streak."))
        page.flow.start(match, joined(rule, status.opening(match)))

    def _offered_day(self) -> int:
        """Return the day that the prompt's button is for: a link's, or else today."""
        return (self._page.link.card == "daily" and self._links_day) or self._clock.day()

    def _opening(self, answer: Answer) -> bool:
        if self._page.link.card == "daily" and day_of(self._page.match) == self._offered_day():
            self._page.link.use_up()  # whoever opens its link again wants to carry on
        return False

    def _answered(self, answer: Answer) -> bool:
        day = self._offered_day() if answer.card == "daily" else self._clock.day()
        if answer.card == "daily":
            self._page.link.use_up()
        if answer.button == "daily":
            self.play(day)
        return answer.button == "daily"

    def _game_changed(self, match: Match, step: Step | None) -> None:
        day = day_of(match)
        if day and match.moves:  # even with no new move, in case storage was full at the time
            played_on = self._clock.day(None if step else self._page.current.last_played())
            self.history.add({day: Played(None, is_late=played_on > day)})
        if step and not day:  # it has been played today, though it is not saved yet
            self._is_another_days = False
        elif not step or match.is_over:
            self._update_the_offer()

    def _note_the_accuracy(self, match: Match) -> None:
        result, played = (
            self._page.features["review"].result(0),
            self.history.days().get(day_of(match)),
        )
        if result and played:
            self.history.add({day_of(match): played._replace(accuracy=result.accuracy)})

    def _describe(self, scene: Scene) -> None:
        match, day, today = scene.match, day_of(scene.match), self._clock.day()
        scene.hidden["#result-days"] = not day
        if day:
            scene.is_fixed = scene.hidden["#mover"] = True
            scene.leads_with_the_verdict = match.is_over
            scene.texts["#last-turn"] = endings.last_turn_of(match) or words.title(day)
        if day and "share" in self._page.features:
            scene.main_button = ".btn-share"
        if day and match.is_over:
            streak = self.history.streak(today)
            tomorrow = tr("Come back tomorrow for the next.") if day == today else ""
            scene.texts["#record"] = joined(words.streak(streak) if streak else "", tomorrow)
        if match.is_over and self._is_due():
            scene.offer_a_game(tr("Play today’s game"), self.play)

    def _share(self, match: Match, shared: Shared) -> Shared:
        day, review = day_of(match), self._page.features.get("review")
        if not day:
            return shared
        lines = [f"{self._page.site.name}, {words.date(day)}"]
        if result := review and review.result(0):
            lines += [result.in_words, words.squares(result.cost_by_turn)]
        else:  # the game is not solved, or had no choice in it
            lines.append(tr("I won.") if match.game.winner == 0 else tr("I lost."))
        return Shared("\n".join(lines), f"daily={words.in_a_link(day)}")

    def _is_still_current(self, save: Save) -> bool:
        """Tell whether this is today's game, or tomorrow's, whose result must stay in reach."""
        return _day_of_a_save(save) - self._clock.day() in (0, 1) and save.is_worth_keeping

    def _save_of(self, day: int) -> Save | None:
        saves = self._page.current.games.with_field("daily", str(day)).values()
        return next((s for s in saves if _day_of_a_save(s) == day and s.is_worth_keeping), None)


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
