"""A roll that notes whether the rule looked at the turn's past.

A rule that never looks gives the same answer all turn long, so the rule check and the solver need
to ask it only once for each fall of the dice.
"""

from pig_core.rules import Faces, Roll


class WatchedRoll(Roll):
    _previous: Faces | None
    _turn_total: int
    _read: set[str]

    def __init__(self, faces: Faces, previous: Faces | None, total: int, read: set[str]) -> None:
        vars(self).update(faces=faces, _previous=previous, _turn_total=total, _read=read)

    @property
    def previous(self) -> Faces | None:
        self._read.add("previous")
        return self._previous

    @property
    def turn_total(self) -> int:
        self._read.add("turn_total")
        return self._turn_total
