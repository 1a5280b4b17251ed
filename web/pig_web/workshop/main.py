"""Connect the Workshop button, and download the workshop when that or a link asks for it."""

from typing import Any

from pyscript import window

from pig_core.match import Match, Step
from pig_web.browser.dom import exists, when
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.language import tr
from pig_web.workshop.catalogue import WorkshopCatalogue
from pig_web.workshop.texts import MENU, code_in


def start(page: Page) -> None:
    if exists(".btn-workshop"):
        _start(page, WorkshopCatalogue(page))
    elif code_in(page.browser.address.fragment()):  # a fork has deleted the button
        what = tr("This link is for the workshop, which this site does not have.")
        page.notices.show("download", what)


def _start(page: Page, catalogue: WorkshopCatalogue) -> None:
    browser = page.browser

    @when("click", ".btn-workshop")
    def open_by_the_button(event: Any) -> None:
        browser.clock.start(download_and_open(""))

    @when("hashchange", window)
    def follow_the_link(event: Any) -> None:
        if code := code_in(browser.address.fragment()):
            browser.clock.start(download_and_open(code))

    def opening(answer: Answer) -> bool:
        follow_the_link(None)
        return bool(code_in(browser.address.fragment())) and not answer.button

    async def download_and_open(code: str) -> None:
        page.notices.clear("download")
        has_the_editor = window.pig.loadEditor()
        later = await browser.parts.fetch("workshop")
        if await has_the_editor and later:
            later.open_editor(page, str(window.pig.examples), code)
        else:
            catalogue.download_failed(lambda: browser.clock.start(download_and_open(code)))

    def draw_the_menu() -> None:
        if catalogue.menu():
            from pig_web.workshop import menu  # not needed until a text has been played

            menu.draw(catalogue.menu())

    def game_changed(match: Match, step: Step | None) -> None:
        if not step:
            draw_the_menu()

    page.listeners.opening.append(opening)
    page.listeners.changed.append(game_changed)
    browser.storage.on_change(MENU, draw_the_menu)
    if catalogue.menu():  # whoever has played from the workshop is likely to again
        browser.clock.start(browser.parts.fetch("workshop"))
