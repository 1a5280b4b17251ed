"""The few DOM helpers that the page needs."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document


@cache
def find(selector: str) -> Any:
    """An element of index.html. Each call into JavaScript costs, so it is looked up once."""
    return document.querySelector(selector)


def listen(target: Any, event: str, handler: Callable[[Any], object]) -> None:
    """Call this at start only: the proxy it makes is never freed."""
    target.addEventListener(event, create_proxy(handler))


def on_click(selector: str, handler: Callable[[], object]) -> None:
    listen(find(selector), "click", lambda _: handler())


def set_text(selector: str, text: object) -> None:
    element = find(selector)
    if element.textContent != str(text):
        element.textContent = str(text)


def set_enabled(selector: str, enabled: bool) -> None:
    """Not `disabled`, which would throw the keyboard focus away."""
    find(selector).setAttribute("aria-disabled", "false" if enabled else "true")
