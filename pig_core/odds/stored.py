"""The solver's answer, in a form that can be saved, and read without numpy.

It has my chance to win once I have ended a turn, for every pair of scores. That is all that needs
storing, since solution.py can work out any position within a turn from it.
"""

import struct
import zlib
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

UNITS = 2**23  # a chance is stored as a whole number, from 0 to this
# A chance is INEXACT near the edge of what was solved, and ENDLESS where the game may never end.
EXACT, INEXACT, ENDLESS = range(3)
_HEADER = struct.Struct("<I?I")


class Layout(NamedTuple):
    """Gives each pair of scores a cell, which is its index in a flat array of chances.

    The methods take either plain numbers or numpy arrays of them.
    """

    top: int  # a higher score counts as this
    by_lead: bool = False  # if so, only the lead has a cell, and `top` is the largest lead

    @property
    def size(self) -> int:
        """The number of cells."""
        return 2 * self.top + 1 if self.by_lead else (self.top + 1) ** 2

    @property
    def row(self) -> int:
        """How much further on a cell is when I have one more point."""
        return 1 if self.by_lead else self.top + 1

    def cell(self, mine: Any, theirs: Any) -> Any:
        """Return the cell of this pair of scores."""
        if self.by_lead:
            return _clipped(mine - theirs + self.top, 2 * self.top)
        return _clipped(mine, self.top) * (self.top + 1) + _clipped(theirs, self.top)

    def is_at_the_top(self, cell: Any) -> Any:
        """Return whether more points for me would lead to the same cell."""
        return cell >= self.size - self.row


def _clipped(number: Any, most: int) -> Any:
    """Return the nearest number from 0 to `most`, for a number or for an array of them."""
    return min(max(number, 0), most) if type(number) is int else number.clip(0, most)


def solution_name(id: str, target: int) -> str:
    """Return the name under which the solution of this rule set and target is kept."""
    return f"{id}-{target}"


def solved_stage(stage: int, stages: int) -> int:
    """Return the stage that stands for this one, if only this many stages were solved.

    Each turn of the game is a stage. The last two that were solved, one for each player, stand for
    all later ones. If there is only one, it stands for every turn.
    """
    return 0 if stages == 1 else min(stage, stages - 2 + stage % 2)


class StoredChances:
    """Holds a chance for each stage and cell, and whether that chance is exact.

    A chance differs from its neighbour by much the same amount as in the row before. So what is
    stored is the change in that difference, which is small. The first bytes of all those numbers
    are kept together as one "plane", then the second, and so on. Both steps help zlib to compress.
    """

    def __init__(self, packed: bytes) -> None:
        """Unpack these bytes. Raises ValueError if they are damaged."""
        try:
            self._data = zlib.decompress(packed)
        except zlib.error as error:
            raise ValueError(error) from None
        top, by_lead, self.stages = _HEADER.unpack_from(self._data)
        self.layout, self.packed = Layout(top, by_lead), packed
        self._chances: dict[int, Sequence[int]] = {}

    def chances(self, stage: int) -> Sequence[int]:
        """Return the chance at each cell of this stage, as a whole number out of UNITS."""
        if stage not in self._chances:
            size, words = self.layout.size, bytearray(4 * self.layout.size)
            for byte in range(4):
                words[byte::4] = self._plane(stage, byte)
            differences, row = list(struct.unpack(f"<{size}i", words)), self.layout.row
            for first in range(row):
                differences[first::row] = accumulate(differences[first::row])
            self._chances[stage] = array("i", accumulate(differences))
        return self._chances[stage]

    def exactness(self, stage: int) -> memoryview:
        """Return EXACT, INEXACT or ENDLESS for each cell of this stage."""
        return self._plane(stage, 4)

    def _plane(self, stage: int, byte: int) -> memoryview:
        """Return one byte of every cell: bytes 0 to 3 are its number, and 4 is its exactness."""
        start = _HEADER.size + (5 * stage + byte) * self.layout.size
        return memoryview(self._data)[start : start + self.layout.size]

    @staticmethod
    def pack(layout: Layout, stages: list[tuple[bytes, bytes]]) -> "StoredChances":
        """Pack each stage's changes (little-endian, 32 bits each) and its exactness."""
        planes = [_HEADER.pack(*layout, len(stages))]
        for changes, exactness in stages:
            planes += [*(changes[byte::4] for byte in range(4)), exactness]
        return StoredChances(zlib.compress(b"".join(planes)))
