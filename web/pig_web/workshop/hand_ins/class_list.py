"""Store the class's hand-ins, and its rule set. Download gives the same JSON as a file."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pig_web.saving import keys
from pig_web.saving.stored_json import WRONG_SHAPE, parse
from pig_web.workshop.hand_ins.hand_in import HandIn

if TYPE_CHECKING:
    from pig_web.browser.browser import Browser

KEY = "class"
VERSION = 1
MAX_HAND_INS = 100
MAX_FILE = 5_000_000  # about all that a browser will store


@dataclass
class ClassList:
    rules: str = ""  # the id of a rule set
    hand_ins: dict[str, HandIn] = field(default_factory=dict)  # by the time when each was added

    def as_json(self) -> str:
        hand_ins = {key: each._asdict() for key, each in sorted(self.hand_ins.items())}
        stored = {"version": VERSION, "rules": self.rules, "hand_ins": hand_ins}
        return json.dumps(stored, ensure_ascii=False, indent=1)


def from_json(text: str) -> ClassList | None:
    """Read a stored or downloaded list. Return None if it is damaged, or is something else."""
    try:
        stored = parse(text, max_length=MAX_FILE, max_brackets=2 * MAX_HAND_INS)
        hand_ins = {key: HandIn(**each) for key, each in dict(stored["hand_ins"]).items()}
        texts = [stored["rules"], *hand_ins, *(part for each in hand_ins.values() for part in each)]
        is_sound = stored["version"] == VERSION and all(isinstance(each, str) for each in texts)
    except WRONG_SHAPE:
        return None
    return ClassList(stored["rules"], hand_ins) if is_sound else None


class StoredClass:
    """The list in storage. If that is full, this tab keeps the list until there is room."""

    def __init__(self, browser: Browser) -> None:
        self._storage, self._clock = browser.storage, browser.clock
        self._unstored = ""

    def read(self) -> ClassList:
        """Return the list. One that can't be read is set aside, so that nothing overwrites it."""
        text = self._unstored or self._storage.get(KEY)
        found = from_json(text) if text else ClassList()
        if found is None:
            aside = keys.with_the_time(f"{KEY}-set-aside:", self._clock.now(), self._storage.get)
            if self._storage.put(aside, text):
                self._storage.put(KEY, None)
        return found or ClassList()

    def write(self, new: ClassList) -> None:
        self._unstored = new.as_json()
        self.store_the_rest()

    def store_the_rest(self) -> bool:
        """Try to store what could not be stored before, and return whether all now is."""
        if self._unstored and self._storage.put(KEY, self._unstored):
            self._unstored = ""
        return not self._unstored
