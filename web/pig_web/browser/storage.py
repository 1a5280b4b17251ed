"""The browser's localStorage, which may be full or blocked."""

from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from pig_web.ports import Action

_PREFIX = window.pig.prefix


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
    try:
        if text is None:
            window.localStorage.removeItem(_PREFIX + key)
        else:
            window.localStorage.setItem(_PREFIX + key, text)
    except (JsException, AttributeError):
        return False
    return True


def on_change(key_start: str, action: Action) -> None:
    """When another tab stores or removes a key that starts so."""

    def changed(event: Any) -> None:
        cleared_all = not isinstance(event.key, str)
        if cleared_all or event.key.startswith(_PREFIX + key_start):
            action()

    window.addEventListener("storage", create_proxy(changed))
