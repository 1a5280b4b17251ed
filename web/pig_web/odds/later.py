"""The entry point, which pig_web/main.py calls once this has been downloaded."""

from functools import cache, partial

from pyscript import window

from pig_web.browser import sheets
from pig_web.browser.dom import find, listen, on_click
from pig_web.game.page import Page
from pig_web.odds import view
from pig_web.odds.sheet import OddsSheet


class _Controls:
    def __init__(self, page: Page) -> None:
        self._page, self._sheet = page, self._new_sheet(page)
        listen(find("#odds-hold"), "input", lambda _: self._choose())
        listen(find("#odds"), "close", lambda _: self._closed())
        listen(window, "resize", lambda _: view.fit_the_labels())
        listen(find("#odds-best"), "toggle", lambda _: view.fit_the_labels())
        for turns in 10, 100, 1000:
            on_click(f"#odds-play-{turns}", partial(self._play, turns))

    def open(self) -> None:
        self._sheet.stop()
        self._sheet = self._new_sheet(self._page)
        find("#odds-hold").value = find("#odds-hold").defaultValue
        find("#odds-best").open = False  # so that a class can guess first
        sheets.show("#odds")
        self._choose()

    @staticmethod
    def _new_sheet(page: Page) -> OddsSheet:
        return OddsSheet(view, page.browser.worker, page.catalogue, page.table.match.game)

    def _closed(self) -> None:
        if not find("#odds").open:  # the event comes late, perhaps after it has opened again
            self._sheet.stop()

    def _choose(self) -> None:
        self._sheet.choose(find("#odds-hold").value)

    def _play(self, turns: int) -> None:
        self._sheet.play(turns)


_controls = cache(_Controls)


def open_odds(page: Page) -> None:
    _controls(page).open()
