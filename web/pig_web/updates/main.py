"""Listen for js/offline.js, which finds new versions of the site."""

from typing import Any

from pyscript import window

from pig_web.browser.dom import when
from pig_web.game.page import Page
from pig_web.updates.updates import Updates


def start(page: Page) -> None:
    updates = Updates(page, window.pig.reload)

    @when("outdated", window)
    def offer(event: Any) -> None:
        updates.offer(is_for_the_link=bool(window.pig.link.isUnknown))
