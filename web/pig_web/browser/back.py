"""Let Back close a sheet, by keeping one spare entry in the history above the page's own."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import window

from pig_web.browser import address


def closes_sheets(close_any: Callable[[], bool]) -> None:
    def add_a_spare_entry(_: Any) -> None:
        if window.history.state != "spare":
            window.history.replaceState("own", "")
            window.history.pushState("spare", "")
        address.note()

    def went_back(event: Any) -> None:
        if event.state == "own":
            address.restore()  # this entry may have a link that has since been used up
            if not close_any():
                window.history.back()

    window.addEventListener("sheet", create_proxy(add_a_spare_entry))
    window.addEventListener("popstate", create_proxy(went_back))
