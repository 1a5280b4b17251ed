"""The page's address."""

from pyscript import window


def query() -> dict[str, str]:
    return dict(window.URLSearchParams.new(window.location.search).entries())
