"""What this device remembers from game to game."""

import json

from pig_web.ports import Store
from pig_web.saves import Unusable, parse


def recall(store: Store) -> dict[str, object]:
    try:
        return dict(parse(store.get("settings") or "{}"))
    except (Unusable, ValueError, TypeError):
        return {}


def remember(store: Store, **settings: object) -> None:
    store.put("settings", json.dumps({**recall(store), "version": 1, **settings}))
