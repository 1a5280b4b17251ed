"""Connect and open the sheet of odds. main.py calls this once it has been downloaded."""

from functools import cache
from typing import Any

from pyscript import window

from pig_web.browser import sheets
from pig_web.browser.dom import find, when
from pig_web.game.page import Page
from pig_web.odds import view
from pig_web.odds.sheet import OddsSheet


class _Controls:
    def __init__(self, page: Page) -> None:
        self._page, self._sheet = page, OddsSheet(view, page, page.match.game)

        @when("input", "#odds-hold")
        def choose(event: Any) -> None:
            self._sheet.choose(event.target.value)

        @when("click", "#odds-play-10, #odds-play-100, #odds-play-1000")
        def play(event: Any) -> None:
            self._sheet.play(int(event.currentTarget.id.removeprefix("odds-play-")))

        @when("close", "#odds")
        def stop(event: Any) -> None:
            if not find("#odds").open:  # the event comes late, perhaps after it has opened again
                self._sheet.stop()

        @when("resize", window)
        @when("toggle", "#odds-best")
        def fit_the_labels(event: Any) -> None:
            view.fit_the_labels()

    def open(self) -> None:
        self._sheet.stop()
        self._sheet = OddsSheet(view, self._page, self._page.match.game)
        find("#odds-hold").value = find("#odds-hold").defaultValue
        find("#odds-best").open = False  # so that a class can guess first
        sheets.show("#odds")
        self._sheet.choose(find("#odds-hold").value)


_controls = cache(_Controls)  # so that they are connected only once


def open_odds(page: Page) -> None:
    _controls(page).open()
