"""The page's address."""

from collections.abc import Iterable

from pyscript import window


def query() -> dict[str, str]:
    return dict(window.URLSearchParams.new(window.location.search).entries())


def forget(names: Iterable[str]) -> None:
    """Take these out of the address, so that a reload does not apply them again."""
    url = window.URL.new(window.location.href)
    for name in names:
        url.searchParams.delete(name)
    window.history.replaceState(window.history.state, "", url.href)


def site() -> str:
    """With its last slash, without which it would not open offline."""
    return str(window.URL.new(".", window.location.href).href)
