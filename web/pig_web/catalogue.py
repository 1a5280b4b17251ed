"""Rule sets and strategies from the workshop. Each id ends with a mark and its text's hash."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from pig_core.players import HUMAN, PERFECT, STRATEGIES

T = TypeVar("T")

MARK = "~"
MENU = "homemade"  # stored once anything from the workshop has been played

revivers: list[Callable[[str], object]] = []  # the workshop adds one as it loads


def find(registry: Mapping[str, T], name: str) -> T | None:
    """A stored text is run only when a game needs it."""
    if MARK in name and name not in registry:
        for revive in revivers:
            revive(name)
    return registry.get(name)


def can_play(player: str) -> bool:
    return player in (HUMAN, PERFECT) or find(STRATEGIES, player) is not None


def plain(text: str) -> str:
    """As a person should see it."""
    return re.sub(rf"{MARK}[0-9a-f]{{16}}", "", text)
