"""Add today's game to the page, with its history."""

from functools import lru_cache
from typing import Any

from pyscript import document

from pig_web.browser import sheets
from pig_web.browser.dom import exists, find, set_text, when
from pig_web.daily.daily import Daily, day_of
from pig_web.game.page import Page


def start(page: Page) -> None:
    daily = Daily(page)
    page.listeners.asking.append(lambda: set_text("#prompt-daily small", daily.label()))
    if exists("#verdict"):  # a fork may have dropped the review
        page.listeners.describe.append(lambda s: _lay_out(s.match.is_over and day_of(s.match) > 0))

    @when("visibilitychange", document)  # a tab's timers may stop while it is out of sight
    def look_at_the_date(event: Any) -> None:
        daily.start_a_new_day_if_due()

    @when("click", ".btn-days")
    def show_the_history(event: Any) -> None:
        from pig_web.daily.view import draw_history  # not needed until now

        draw_history(daily, page.browser.clock.day())
        sheets.show("#days")


@lru_cache(maxsize=1)  # so that this is done only when the answer changes
def _lay_out(is_a_days_result: bool) -> None:
    """Make the verdict the headline of a day's game, above the line that says who won."""
    find(".says" if is_a_days_result else "#result").prepend(find("#verdict"))
