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
    carried = {name: keeper.to_carry() for name, keeper in page.carried.items()}
    packed = zlib.compress(json.dumps(carried, separators=(",", ":")).encode(), 9)
    return f"PIG{_VERSION}:{b32encode(packed).decode().rstrip('=')}:END"


def take_in(page: Page, text: str) -> str:
    """Add what a text carries to what is here, and say how that went."""
    try:
        carried = _read(text)
        stored = [
            page.carried[name].take_in(carried[name]) for name in page.carried if name in carried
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
    found = re.search(r"PIG(\d{1,4}):([A-Z0-9]*)(:END)?", letters)
    if not found:
        raise Refused(tr("Paste the whole text from the other device. It starts with PIG1."))
    if int(found[1]) > _VERSION:
        raise Refused(tr("This text is from a newer version of this site."))
    if not found[3]:
        raise Refused(tr("This text has been cut short. It should end with END."))
    try:
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(b32decode(found[2] + "=" * (-len(found[2]) % 8)), _LONGEST)
        if unpacker.eof:  # so the checksum was reached, and was right
            return dict(parse(unpacked.decode()))
    except (zlib.error, *WRONG_SHAPE):
        pass
    raise Refused(tr("This text was changed on the way. Copy it again."))
