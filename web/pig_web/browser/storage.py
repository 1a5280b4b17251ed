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
        found = window.Object.keys(window.localStorage).to_py()
    except (JsException, AttributeError):
        return []
    return [key.removeprefix(_PREFIX) for key in found if key.startswith(_PREFIX)]


def search(pattern: str) -> dict[str, str]:
    """Find a regular expression in every text, and give what it matched by key.

    The browser does the looking, as that is ten times quicker than fetching each text.
    """
    wanted = window.RegExp.new(pattern)
    try:
        all_keys = window.Object.keys(window.localStorage).to_py()
        matches = window.Object.values(window.localStorage).map(wanted.exec.bind(wanted))
    except (JsException, AttributeError):
        return {}
    found = zip(all_keys, matches.join("\n").split("\n"), strict=False)
    ours = ((key, match) for key, match in found if match and key.startswith(_PREFIX))
    return {key.removeprefix(_PREFIX): match for key, match in ours}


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
