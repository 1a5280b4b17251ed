"""The browser's localStorage, which may be full or blocked."""

from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from pig_web.ports import Action

_PREFIX = window.pig.prefix

_is_closed = False


def get(key: str) -> str | None:
    try:
        text = window.localStorage.getItem(_PREFIX + key)
    except (JsException, AttributeError):
        return None
    return text if isinstance(text, str) else None


def keys() -> list[str]:
    try:
        return _ours(window.Object.keys(window.localStorage).to_py())
    except (JsException, AttributeError):
        return []


def search(pattern: str) -> list[str]:
    """Give the keys whose text matches a regular expression.

    The browser does the looking, as that is ten times quicker than fetching each text.
    """
    wanted = window.RegExp.new(pattern)
    try:
        entries = window.Object.entries(window.localStorage).filter(wanted.test.bind(wanted))
    except (JsException, AttributeError):
        return []
    return _ours([key for key, _text in entries.to_py()])


def _ours(found: list[str]) -> list[str]:
    return [key.removeprefix(_PREFIX) for key in found if key.startswith(_PREFIX)]


def put(key: str, text: str | None) -> bool:
    """None removes it."""
    if _is_closed:
        return True
    try:
        if text is None:
            window.localStorage.removeItem(_PREFIX + key)
        else:
            window.localStorage.setItem(_PREFIX + key, text)
    except (JsException, AttributeError):
        return False
    return True


def close() -> None:
    """From now on this page stores nothing, and hears nothing from other tabs."""
    global _is_closed
    _is_closed = True


def on_change(key_start: str | tuple[str, ...], action: Action) -> None:
    """When another tab stores or removes a key that starts so."""

    def changed(event: Any) -> None:
        key = event.key
        is_ours = isinstance(key, str) and key.startswith(_PREFIX)
        if is_ours and not _is_closed and key.removeprefix(_PREFIX).startswith(key_start):
            action()

    window.addEventListener("storage", create_proxy(changed))
