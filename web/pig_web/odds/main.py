"""Connect the button that downloads and opens the odds of a turn."""

from typing import Any

from pig_web.browser import sheets
from pig_web.browser.dom import when
from pig_web.game.page import Page
from pig_web.language import tr


def start(page: Page) -> None:
    @when("click", ".btn-odds")
    def open_the_odds(event: Any) -> None:
        page.browser.clock.start(download_and_open())

    async def download_and_open() -> None:
        page.notices.clear("download")
        if later := await page.browser.parts.fetch("odds"):
            later.open_odds(page)
        else:
            sheets.close_the_top_one()
            what = tr("The download of the odds failed. Check the connection.")
            page.notices.show_failed_download(what, lambda: open_the_odds(None))
