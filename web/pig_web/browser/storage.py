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
        found = list(window.Object.keys(window.localStorage))
    except (JsException, AttributeError):
        return []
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
