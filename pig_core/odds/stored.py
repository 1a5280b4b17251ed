"""A solved game: my chance to win once I have ended a turn, for every pair of scores."""

import struct
import zlib
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

STEPS = 2**23  # a chance is kept as a whole number of these
SURE, OFF_THE_EDGE, ENDLESS = range(3)  # what is known of each
_HEADER = struct.Struct("<I?I")


class Layout(NamedTuple):
    """Where each pair of scores has its cell. These take numbers, or arrays of them."""

    top: int  # a higher score counts as this
    by_lead: bool = False  # where only the difference matters; `top` is then the highest of those

    @property
    def size(self) -> int:
        return 2 * self.top + 1 if self.by_lead else (self.top + 1) ** 2

    @property
    def width(self) -> int:
        return self.size if self.by_lead else self.top + 1

    def cell(self, mine: Any, theirs: Any) -> Any:
        if self.by_lead:
            return _within(mine - theirs + self.top, 2 * self.top)
        return _within(mine, self.top) * self.width + _within(theirs, self.top)

    def is_at_the_top(self, cell: Any) -> Any:
        """Whether more points for me would lead to the same cell."""
        return cell >= self.size - (1 if self.by_lead else self.width)


def _within(number: Any, most: int) -> Any:
    return min(max(number, 0), most) if type(number) is int else number.clip(0, most)


def solution_name(id: str, target: int) -> str:
    return f"{id}-{target}"


def repeated(stage: int, stages: int) -> int:
    """Each turn of the game is a stage. The last two stand for all later ones, or one for all."""
    return 0 if stages == 1 else min(stage, stages - 2 + stage % 2)


class StoredChances:
    """For each stage it has a chance for every cell, and a byte that says how sure that is.

    The chances change smoothly, so each is stored as the change in their slope, which packs well.
    """

    def __init__(self, packed: bytes) -> None:
        """Raises ValueError if it is damaged."""
        try:
            self._data = zlib.decompress(packed)
        except zlib.error as error:
            raise ValueError(error) from None
        top, by_lead, self.stages = _HEADER.unpack_from(self._data)
        self.layout, self.packed = Layout(top, by_lead), packed
        self._chances: dict[int, Sequence[int]] = {}

    def chances(self, stage: int) -> Sequence[int]:
        """In STEPS, by cell."""
        if stage not in self._chances:
            size, words = self.layout.size, bytearray(4 * self.layout.size)
            for byte in range(4):
                words[byte::4] = self._plane(stage, byte)
            changes = struct.unpack(f"<{size}i", words)
            self._chances[stage] = array("i", accumulate(accumulate(changes)))
        return self._chances[stage]

    def sureness(self, stage: int) -> memoryview:
        return self._plane(stage, 4)

    def _plane(self, stage: int, byte: int) -> memoryview:
        start = _HEADER.size + (5 * stage + byte) * self.layout.size
        return memoryview(self._data)[start : start + self.layout.size]

    @staticmethod
    def of(layout: Layout, stages: list[tuple[bytes, bytes]]) -> "StoredChances":
        """For each stage: those changes, as little-endian 32-bit numbers, and the sureness."""
        planes = [_HEADER.pack(*layout, len(stages))]
        for changes, sureness in stages:
            planes += [*(changes[byte::4] for byte in range(4)), sureness]
        return StoredChances(zlib.compress(b"".join(planes)))
