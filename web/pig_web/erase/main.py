"""Erase the games, names and settings, in every tab. The site's files stay, for offline play."""

from typing import Any

from pyscript import window

from pig_web.browser.dom import when
from pig_web.game.page import Page
from pig_web.language import joined, tr
from pig_web.saving import settings

_ERASED = "erased"  # a key that is stored for a moment, only so that other tabs hear of it


def start(page: Page) -> None:
    browser, storage = page.browser, page.browser.storage

    @when("click", ".btn-erase")
    def ask(event: Any) -> None:
        question = tr("Erase all that this site keeps in this browser?")
        loss = tr("Its games, names, records, settings and workshop texts will be gone for good.")
        page.view.confirm(
            joined(question, loss, tr("Other sites keep theirs.")), tr("Erase"), erase
        )

    def erase() -> None:
        # The other tabs must hear of it first, or they would store their games again as those go.
        storage.put(settings.KEY, None)  # which makes room to tell them
        storage.put(_ERASED, "1")
        for key in storage.keys():
            storage.put(key, None)
        start_afresh()

    def start_afresh() -> None:
        storage.close()  # this page still has the names and the games, and would store them again
        browser.clock.start(leave())

    async def leave() -> None:
        await browser.solved.forget_all()
        window.location.replace(browser.address.site())

    storage.on_change(_ERASED, start_afresh)
