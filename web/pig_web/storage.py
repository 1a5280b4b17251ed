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
        self._obstacle = ""  # why the save must not be overwritten
        self._warned_about: int | None = None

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
                self._obstacle = f"an earlier save {why}, and there is no room to set it aside"
                notice.show(f"Games can’t be saved: {self._obstacle}.")
            return None
        if message and match.game.winner is None:
            notice.show(message)
        return match

    def changed_elsewhere(self) -> Match | None:
        """The match that another tab has saved since we last looked."""
        text = self._get("game")
        if text == self._seen:
            return None
        self._seen, self._obstacle = text, ""
        try:
            return None if text is None else decode(text)[0]
        except Unusable as why:
            self._obstacle = f"another tab’s save {why}. Reload to go on saving"
            return None

    def save(self, match: Match) -> None:
        text = encode(match)
        if not self._obstacle and self._set("game", text):
            self._seen, self._warned_about = text, None
        elif self._warned_about != match.id:
            self._warned_about = match.id
            why = self._obstacle or "the browser’s storage is full or blocked"
            notice.show(f"This game can’t be saved: {why}.")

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
