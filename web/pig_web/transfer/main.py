"""Connect the button that downloads and opens the sheet for moving to another device."""

from typing import Any

from pig_web.browser import sheets
from pig_web.browser.dom import when
from pig_web.game.page import Page
from pig_web.language import tr


def start(page: Page) -> None:
    @when("click", ".btn-transfer")
    def open_the_sheet(event: Any) -> None:
        page.browser.clock.start(download_and_open())

    async def download_and_open() -> None:
        page.notices.clear("download")
        if later := await page.browser.parts.fetch("transfer"):
            later.open_sheet(page)
        else:
            sheets.close_the_top_one()
            what = tr("A download failed. Check the connection.")
            page.notices.show_failed_download(what, lambda: open_the_sheet(None))
