"""Add today's game to the page, with its history."""

from typing import Any

from pyscript import document

from pig_web.browser import sheets
from pig_web.browser.dom import set_text, when
from pig_web.daily.daily import Daily
from pig_web.game.page import Page


def start(page: Page) -> None:
    daily = Daily(page)
    page.listeners.asking.append(lambda: set_text("#prompt-daily small", daily.label()))

    @when("visibilitychange", document)  # a tab's timers may stop while it is out of sight
    def come_back(event: Any) -> None:
        daily.notice_midnight()

    @when("click", ".btn-days")
    def show_the_history(event: Any) -> None:
        from pig_web.daily.view import draw_history  # not needed until now

        draw_history(daily, page.browser.clock.day())
        sheets.show("#days")
