"""Settings are what this device remembers from game to game, such as whether the sound is on."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from pig_core.players import HUMAN
from pig_web.saving.stored_json import WRONG_SHAPE, parse

if TYPE_CHECKING:
    from pig_web.browser.browser import Browser

KEY = "settings"
VERSION = 2


class Settings:
    def __init__(self, browser: Browser) -> None:
        self._storage = browser.storage

    def get(self, name: str, default: object = None) -> Any:
        """Return a setting. Storage can be damaged, so check that it is what you expect."""
        return self._all().get(name, default)

    def set(self, name: str, value: object) -> None:
        """Remember a setting, which may be anything that suits JSON."""
        self._storage.put(KEY, json.dumps({**self._all(), "version": VERSION, name: value}))

    def _all(self) -> dict[str, Any]:
        try:
            settings = dict(parse(self._storage.get(KEY) or "{}"))
            if settings.get("version") == 1:
                first, second = settings.pop("names", ("", ""))
                settings["seats"] = [[first, HUMAN], [second, settings.pop("opponent", HUMAN)]]
        except WRONG_SHAPE:
            return {}
        return settings
