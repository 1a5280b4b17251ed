"""Write what the features want carried as a short text, and read such a text on another device.

The text is JSON, compressed, in base 32. That has only capitals and digits, which no chat or mail
program alters. The compression's checksum shows any damage.
"""

import json
import re
import zlib
from base64 import b32decode, b32encode
from typing import Any
from unicodedata import normalize

from pig_web.game.page import Page
from pig_web.language import tr
from pig_web.saving.stored_json import WRONG_SHAPE, parse

_VERSION = 1
_LONGEST = 100_000  # characters, packed or not


class Refused(Exception):
    """A text can't be read. The message says why, for the player."""


def text_to_copy(page: Page) -> str:
    carried = {name: keeper.to_carry() for name, keeper in page.to_transfer.items()}
    packed = zlib.compress(json.dumps(carried, separators=(",", ":")).encode(), 9)
    return f"PIG{_VERSION}:{b32encode(packed).decode().rstrip('=')}:END"


def take_in(page: Page, text: str) -> str:
    """Add what a text carries to what is here, and say how that went."""
    try:
        carried = _read(text)
        stored = [
            page.to_transfer[name].take_in(carried[name])
            for name in page.to_transfer
            if name in carried
        ]
    except Refused as why:
        return f"{why} {tr('Nothing changed.')}"
    except WRONG_SHAPE:
        return tr("This text has something that this site can’t read.")
    page.redraw()
    if not all(stored):
        return tr("It could not all be added, as the browser’s storage is full or blocked.")
    return tr("Added to what was here.")


def _read(text: str) -> dict[str, Any]:
    """Find the text among whatever was pasted with it, and unpack it. Raises Refused."""
    # A chat or a mail may have broken it into lines, quoted them, or slipped unseen marks in.
    letters = re.sub(r"[^A-Z0-9:]", "", normalize("NFKC", text[:_LONGEST]).upper())
    found = re.search(r"PIG(\d{1,4}):([A-Z2-7]+):END", letters)
    if found and int(found[1]) > _VERSION:
        raise Refused(tr("This text is from a newer version of this site."))
    if "PIG1:" not in letters:
        raise Refused(tr("Paste the whole text from the other device. It starts with PIG1."))
    if ":END" not in letters:
        raise Refused(tr("This text has been cut short. It should end with END."))
    if not (found and (carried := _unpacked(found[2]))):
        raise Refused(tr("This text was changed on the way. Copy it again."))
    return carried


def _unpacked(packed: str) -> dict[str, Any] | None:
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(b32decode(packed + "=" * (-len(packed) % 8)), _LONGEST).decode()
        return dict(parse(text)) if unpacker.eof else None  # the checksum is at the end
    except (zlib.error, *WRONG_SHAPE):
        return None
