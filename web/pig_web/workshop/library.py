"""Texts that have been played. Each is kept as it was, so that editing spoils no game."""

import json
from typing import Any

from pig_core.players import STRATEGIES, Strategy
from pig_core.rules import VARIANTS, Variant
from pig_core.work import finish
from pig_web.catalogue import MARK, MENU, plain
from pig_web.ports import Store
from pig_web.saving.format import Unusable, parse
from pig_web.workshop.sandbox import Sandbox, digest

_TEXT = "text:"
_IN_MENU = 40

Entry = list[str]  # "variant" or "strategy", then id, title, help and target


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._texts: dict[str, str] = {}  # in case they can't be stored
        self._unstored: list[Entry] = []

    def menu(self) -> list[Entry]:
        try:
            stored = [parse(row) for row in (self._store.get(MENU) or "").splitlines()]
        except (Unusable, ValueError):
            stored = []
        return self._unstored or [row for row in stored if _is_entry(row)]

    def source(self, name: str) -> str | None:
        """The text that defines the rule set or strategy with this id."""
        tag = name.partition(MARK)[2]
        return self._texts.get(tag) or self._store.get(_TEXT + tag)

    def add(self, source: str, variants: list[Variant], strategies: list[Strategy]) -> str:
        """Put these in the menu, in place of any with their names. Return what ends their ids."""
        tag = MARK + digest(source)
        entries = [
            ["variant", v.id + tag, v.title[:80], v.help[:400], str(v.target)] for v in variants
        ]
        entries += [["strategy", s.__name__ + tag, s.__name__, "", ""] for s in strategies]
        new = {(kind, plain(name)) for kind, name, *_ in entries}
        entries += [entry for entry in self.menu() if (entry[0], plain(entry[1])) not in new]
        self._texts[digest(source)] = source
        self._drop_unused(entries[:_IN_MENU])
        kept = self._store.put(_TEXT + digest(source), source)
        kept &= self._store.put(MENU, "\n".join(map(json.dumps, entries[:_IN_MENU])))
        self._unstored = [] if kept else entries[:_IN_MENU]
        return tag

    def revive(self, name: str) -> None:
        """Register all that this id's text defines, under ids that no shipped one can have."""
        if source := self.source(name):
            finish((box := Sandbox(source)).load())
            tag = MARK + name.partition(MARK)[2]
            for own, variant in box.variants.items():
                variant.rule.__name__ = own + tag
                VARIANTS.setdefault(variant.id, variant)
            for own, player in box.strategies.items():
                STRATEGIES.setdefault(own + tag, player)

    def _drop_unused(self, menu: list[Entry]) -> None:
        keys = list(self._store.keys())
        games = (
            self._store.get(key) or "" for key in keys if key.startswith(("game", "set-aside:"))
        )
        in_use = str(menu) + "".join(games)
        for key in keys:
            if key.startswith(_TEXT) and MARK + key.removeprefix(_TEXT) not in in_use:
                self._store.put(key, None)


def _is_entry(row: Any) -> bool:
    return isinstance(row, list) and [type(part) for part in row] == [str] * 5 and MARK in row[1]
