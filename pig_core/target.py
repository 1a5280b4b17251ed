"""What a typed winning score means."""

import re
from typing import NamedTuple

from pig_core.rules import MAX_TARGET

# Phones and pasted text bring invisible marks: direction marks, zero-width spaces, a BOM.
_SPACE = r"\s\u200b\u200e\u200f\ufeff"
_DIRECTION = re.compile(r"[\u202a-\u202e\u2066-\u2069]")  # these would mirror the sentence
_NUMBER = re.compile(rf"[{_SPACE}]*([-+−]?)(\d+(?:[,.，．٬{_SPACE}]\d{{3}}(?!\d))*)")


class Reading(NamedTuple):
    target: int
    why: str = ""  # empty when nothing was typed, or simply the number


def read_target(text: str, default: int) -> Reading:
    """Read the leading whole number, or fall back to the default and say why.

    >>> read_target("1,000 points", 30).target
    1000
    >>> read_target("twenty", 30)
    Reading(target=30, why='“twenty” does not start with a number')
    """
    text = text.strip()
    if not text:
        return Reading(default)
    shown = _DIRECTION.sub("", text)
    quoted = f"“{shown}”" if len(shown) <= 16 else f"“{shown[:15]}…”"
    found = _NUMBER.match(text)
    if not found:
        return Reading(default, f"{quoted} does not start with a number")
    number = 0
    for digit in filter(str.isdecimal, found[2]):  # int() refuses very long text
        number = min(number * 10 + int(digit), MAX_TARGET + 1)
    if number == 0 or found[1] in ("-", "−"):
        return Reading(default, f"{quoted} is less than 1")
    if number > MAX_TARGET:
        return Reading(default, f"{quoted} is more than {MAX_TARGET:,}")
    return Reading(number, "" if text == str(number) else f"{quoted} reads as {number}")
