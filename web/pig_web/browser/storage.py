"""The browser's localStorage: texts by key, shared by all tabs. It may be full or blocked."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pig_web.browser.dom import when

_PREFIX = window.pig.prefix  # keeps this site's keys apart from those of other forks
_BLOCKED = JsException, AttributeError


class Storage:
    def __init__(self) -> None:
        self._is_closed = False

    def get(self, key: str) -> str | None:
        try:
            text = window.localStorage.getItem(_PREFIX + key)
        except _BLOCKED:
            return None
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> bool:
        """Store a text, or remove the key if the text is None. Return whether that worked."""
        if self._is_closed:
            return True
        try:
            if text is None:
                window.localStorage.removeItem(_PREFIX + key)
            else:
                window.localStorage.setItem(_PREFIX + key, text)
        except _BLOCKED:
            return False
        return True

    def keys(self) -> list[str]:
        try:
            found = window.Object.keys(window.localStorage).to_py()
        except _BLOCKED:
            return []
        return [key.removeprefix(_PREFIX) for key in found if key.startswith(_PREFIX)]

    def search(self, pattern: str) -> dict[str, str]:
        """Find a regular expression in every text, and return what it matched, by key.

        The browser does the looking, as that is ten times quicker than fetching each text.
        """
        wanted = window.RegExp.new(pattern)
        try:
            all_keys = window.Object.keys(window.localStorage).to_py()
            matches = window.Object.values(window.localStorage).map(wanted.exec.bind(wanted))
        except _BLOCKED:
            return {}
        found = zip(all_keys, matches.join("\n").split("\n"), strict=False)
        ours = ((key, match) for key, match in found if match and key.startswith(_PREFIX))
        return {key.removeprefix(_PREFIX): match for key, match in ours}

    def on_change(self, key_start: str | tuple[str, ...], action: Callable[[], object]) -> None:
        """Call `action` whenever another tab stores or removes a key that starts like this."""

        @when("storage", window)
        def changed(event: Any) -> None:
            key = event.key
            is_ours = isinstance(key, str) and key.startswith(_PREFIX)
            if is_ours and not self._is_closed and key.removeprefix(_PREFIX).startswith(key_start):
                action()

    def close(self) -> None:
        """Make this tab store nothing more, and hear nothing more from other tabs."""
        self._is_closed = True
