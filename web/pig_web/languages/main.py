"""Connect the menu of languages. prompt.js has chosen the language, before Python started."""

from typing import Any

from pyscript import window

from pig_web.browser.dom import exists, when
from pig_web.game.page import Page
from pig_web.language import tr


def start(page: Page) -> None:
    if not exists("#language"):  # a fork has deleted it
        return
    page.link.why_ignored["lang"] = lambda asked: tr(
        "Ignored {asked}: this site has no such language.", asked=asked
    )

    @when("change", "#language")
    def choose(event: Any) -> None:
        tag = event.target.value
        page.switcher.leave(lambda: reload_in(tag))

    def reload_in(tag: str) -> None:
        address = window.URL.new(window.location.href)
        address.searchParams.delete("lang")
        if not page.browser.storage.put("language", tag):  # then the address must remember it
            address.searchParams.set("lang", tag)
        window.history.replaceState(window.history.state, "", address.href)
        window.location.reload()
