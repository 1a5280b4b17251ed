"""The page's address."""

from collections.abc import Iterable

from pyodide.ffi import create_proxy
from pyscript import window

from pig_web.ports import IN_THE_WORKSHOP, Action

_latest = {"href": str(window.location.href)}


def note() -> None:
    _latest["href"] = str(window.location.href)


def restore() -> None:
    """To what it was before the last Back."""
    _replace(_latest["href"])


def _replace(href: str) -> None:
    window.history.replaceState(window.history.state, "", href)
    note()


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


def code() -> str:
    """The part that opens the workshop, if there is one."""
    fragment = str(window.location.hash)
    return fragment if fragment.startswith("#code=") or fragment == IN_THE_WORKSHOP else ""


def set_code(fragment: str) -> None:
    if fragment or code():
        _replace(window.location.href.split("#")[0] + fragment)


def on_change(action: Action) -> None:
    window.addEventListener("hashchange", create_proxy(lambda _: action()))
