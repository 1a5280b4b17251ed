"""Tables as bytes, and where they are kept, so that each game is solved only once."""

import zlib
from array import array
from typing import Protocol

from pig_core.rules import Variant
from pig_core.work import Work


class TableStore(Protocol):
    @property
    def version(self) -> str:
        """Of the solver's source, so that an edited solver gets no table from before the edit."""

    @property
    def keys(self) -> dict[tuple[Variant, int], str]:
        """Of the tables that are known to be right for a rule set and a target.

        A rule set is equal only to one with the very same functions, so an edited copy that has
        the same name is not found here.
        """

    def load(self, path: str) -> Work[bytes]:
        """Empty if there is none."""

    def keep(self, path: str, tables: bytes) -> None: ...


def path_of(store: TableStore, key: str) -> str:
    return f"tables/{store.version}-{key}.bin"


def pack(key: str, values: "array[float]") -> bytes:
    """32-bit floats, and then their checksum."""
    return values.tobytes() + _checksum(key, values.tobytes())


def unpack(key: str, stored: bytes) -> "array[float] | None":
    """None unless they are whole, and are those for this key."""
    return array("f", stored[:-8]) if stored[-8:] == _checksum(key, stored[:-8]) else None


def _checksum(key: str, values: bytes) -> bytes:
    return zlib.crc32(values, zlib.crc32(key.encode())).to_bytes(8)
