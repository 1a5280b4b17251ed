"""The browser's localStorage, which other tabs share and which may be full or blocked."""

import json
import time

from pyodide.ffi import JsException
from pyscript import window

from pig_web import notice
from pig_web.match import Match
from pig_web.save_format import Unusable, decode, encode, parse


class Storage:
    def __init__(self) -> None:
        self._prefix = window.pig.prefix
        self._seen: str | None = None  # the save as this tab last read or wrote it
        self._hands_off = False  # the save is one that we can neither read nor move
        self._warned = False

    def open(self) -> Match | None:
        """The saved match. One that can't be continued is set aside, and the player is told."""
        self._seen = self._get("game")
        if self._seen is None:
            return None
        try:
            match, message = decode(self._seen)
        except Unusable as why:
            if self._set_aside(self._seen):
                notice.show(f"Your saved game {why}. It has been set aside, not deleted.")
            else:
                self._hands_off = True
                notice.show(
                    f"Your saved game {why}. It is left as it is, so new games aren’t saved."
                )
            return None
        if message and match.game.winner is None:
            notice.show(message)
        return match

    def changed_elsewhere(self) -> Match | None:
        """The match that another tab has saved since we last looked."""
        text = self._get("game")
        if text == self._seen:
            return None
        self._seen, self._hands_off = text, False
        try:
            return None if text is None else decode(text)[0]
        except Unusable as why:
            self._hands_off = True
            notice.show(
                f"The game saved by another tab {why}. Until you reload, this tab won’t save."
            )
            return None

    def save(self, match: Match) -> None:
        if self._hands_off:
            return
        text = encode(match)
        if self._set("game", text):
            self._seen, self._warned = text, False
        elif not self._warned:
            self._warned = True
            notice.show("This game can’t be saved: the browser’s storage is full or blocked.")

    def settings(self) -> dict[str, object]:
        try:
            return dict(parse(self._get("settings") or "{}"))
        except (Unusable, ValueError, TypeError):
            return {}

    def remember(self, **settings: object) -> None:
        self._set("settings", json.dumps({**self.settings(), "version": 1, **settings}))

    def _set_aside(self, text: str) -> bool:
        key = f"set-aside:{time.time_ns() // 1_000_000}"
        # Remove it first: there may be no room for two copies.
        if self._set("game", None) and self._set(key, text):
            self._seen = None
            return True
        self._set("game", text)
        return False

    def _get(self, key: str) -> str | None:
        try:
            text = window.localStorage.getItem(self._prefix + key)
        except (JsException, AttributeError):
            return None
        return text if isinstance(text, str) else None

    def _set(self, key: str, text: str | None) -> bool:
        try:
            if text is None:
                window.localStorage.removeItem(self._prefix + key)
            else:
                window.localStorage.setItem(self._prefix + key, text)
        except (JsException, AttributeError):
            return False
        return True
