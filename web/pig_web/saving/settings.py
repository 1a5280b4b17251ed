"""What this device remembers from game to game."""

import json

from pig_core.players import HUMAN
from pig_web.ports import Store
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


def remember(store: Store, **settings: object) -> None:
    store.put(keys.SETTINGS, json.dumps({**recall(store), "version": VERSION, **settings}))
