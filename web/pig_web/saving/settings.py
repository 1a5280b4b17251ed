"""What this device remembers from game to game."""

import json
from typing import Any

from pig_core.match import Seat
from pig_core.players import HUMAN
from pig_web.ports import Answer, Store
from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse

VERSION = 2


def recall(store: Store) -> dict[str, object]:
    try:
        settings = dict(parse(store.get(keys.SETTINGS) or "{}"))
        if settings.get("version") == 1:
            first, second = settings.pop("names", ("", ""))
            settings["seats"] = [[first, HUMAN], [second, settings.pop("opponent", HUMAN)]]
    except WRONG_SHAPE:
        return {}
    return settings


def last_answer(store: Store, preselected: str) -> Answer:
    settings: Any = recall(store)
    try:
        seats = tuple(Seat(str(name), str(player)) for name, player in settings["seats"])
        return Answer("", "", str(settings["variant"]), seats)
    except WRONG_SHAPE:
        return Answer("", "", preselected, (Seat(), Seat()))


def remember(store: Store, **settings: object) -> None:
    store.put(keys.SETTINGS, json.dumps({**recall(store), "version": VERSION, **settings}))
