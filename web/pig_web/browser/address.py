"""The page's address, and its history."""

from collections.abc import Callable, Iterable
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import window

from pig_web.ports import IN_THE_WORKSHOP, Action

_latest = {"href": str(window.location.href)}


def _note() -> None:
    _latest["href"] = str(window.location.href)


def _replace(href: str) -> None:
    window.history.replaceState(window.history.state, "", href)
    _note()


def query() -> dict[str, str]:
    return dict(window.URLSearchParams.new(window.location.search).entries())


def forget(names: Iterable[str]) -> None:
    """Take these out of the address, so that a reload does not apply them again."""
    url = window.URL.new(window.location.href)
    for name in names:
        url.searchParams.delete(name)
    _replace(url.href)


def site() -> str:
    """With its last slash, without which it would not open offline."""
    return str(window.URL.new(".", window.location.href).href)


def link(query: str) -> str:
    """The browser escapes it, as urllib would add 27 kB to the first download."""
    return str(window.URL.new(f"?{query}", site()).href)


def code() -> str:
    """The part that opens the workshop, if there is one."""
    fragment = str(window.location.hash)
    return fragment if fragment.startswith(("#code=", IN_THE_WORKSHOP)) else ""


def set_code(fragment: str) -> None:
    if fragment or code():
        _replace(window.location.href.split("#")[0] + fragment)


def on_change(action: Action) -> None:
    window.addEventListener("hashchange", create_proxy(lambda _: action()))


def let_back_close_sheets(close_any: Callable[[], bool]) -> None:
    """It keeps one spare entry in the history above the page's own."""

    def add_a_spare_entry(_: Any) -> None:
        if window.history.state != "spare":
            window.history.replaceState("own", "")
            window.history.pushState("spare", "")
        _note()

    def went_back(event: Any) -> None:
        if event.state == "own":
            _replace(_latest["href"])  # this entry may have a link that has since been used up
            if not close_any():
                window.history.back()

    window.addEventListener("sheet", create_proxy(add_a_spare_entry))
    window.addEventListener("popstate", create_proxy(went_back))
