"""Add today's game to the page."""

from typing import Any

from pyscript import document

from pig_web.browser.dom import set_text, when
from pig_web.daily.daily import Daily
from pig_web.game.page import Page


def start(page: Page) -> None:
    daily = Daily(page)
    page.listeners.asking.append(lambda: set_text("#prompt-daily small", daily.label()))

    @when("visibilitychange", document)  # a tab may be left open overnight
    def look_at_the_date(event: Any) -> None:
        daily.look_at_the_date()
        page.redraw()
