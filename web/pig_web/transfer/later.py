"""Run the sheet for moving to another device. main.py calls this once it has been downloaded."""

from functools import cache
from typing import Any

from pig_web.browser import sheets
from pig_web.browser.dom import find, set_text, when
from pig_web.game.page import Page
from pig_web.language import tr
from pig_web.transfer.transfer import take_in, text_to_copy


def open_sheet(page: Page) -> None:
    _connect(page)
    find("#transfer-text").value = text_to_copy(page)
    set_text("#transfer-copied", "")
    set_text("#transfer-result", "")
    sheets.show("#transfer")


@cache  # so that this is done only once
def _connect(page: Page) -> None:
    @when("click", "#transfer-copy")
    def copy(event: Any) -> None:
        find("#transfer-text").select()
        outcomes = {
            "copied": tr("Copied."),
            "failed": tr("The text is selected. Copy it from there."),
        }
        text = find("#transfer-text").value
        page.browser.sharing.copy(text, lambda how: set_text("#transfer-copied", outcomes[how]))

    @when("click", "#transfer-add")
    def add(event: Any) -> None:
        set_text("#transfer-result", take_in(page, find("#transfer-paste").value))
        find("#transfer-text").value = text_to_copy(page)
