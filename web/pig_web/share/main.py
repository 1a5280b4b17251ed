"""Connect the Share and Copy buttons."""

from typing import Any

from pig_web.browser.dom import exists, find, set_text, when
from pig_web.game.page import Page
from pig_web.language import tr
from pig_web.share.share import Share


def start(page: Page) -> None:
    if not exists(".btn-share"):  # a fork has deleted it
        return
    share = Share(page)

    @when("click", ".btn-share")
    def share_the_result(event: Any) -> None:
        if not page.is_a_slip(event.isTrusted):
            share.result()

    # A share sheet may have no plain way to copy.
    if page.browser.sharing.has_share_sheet() and exists(".btn-copy"):
        find(".btn-copy").hidden = False
        # Renaming it in index.html would give a conflict to forks that delete the line above.
        set_text(".btn-copy", tr("Copy"))

        @when("click", ".btn-copy")
        def copy_the_result(event: Any) -> None:
            if not page.is_a_slip(event.isTrusted):
                share.result(only_copy=True)
