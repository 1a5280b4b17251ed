"""What a typed winning score means."""

import re
from enum import Enum, auto
from typing import NamedTuple

from pig_core.rules import MAX_TARGET

# Phones and pasted text bring invisible marks: direction marks, zero-width spaces, a BOM.
_SPACE = r"\s\u200b\u200e\u200f\ufeff"
_DIRECTION = re.compile(r"[\u202a-\u202e\u2066-\u2069]")  # these would mirror the sentence
_NUMBER = re.compile(rf"[{_SPACE}]*([-+−]?)(\d+(?:[,.，．٬{_SPACE}]\d{{3}}(?!\d))*)")


class Typed(Enum):
    """What kind of text was typed."""

    NOTHING = auto()
    NUMBER = auto()
    NUMBER_AND_MORE = auto()  # such as "1,000" or "50 points"
    NO_NUMBER = auto()
    TOO_LOW = auto()
    TOO_HIGH = auto()


class Parsed(NamedTuple):
    target: int | None  # None if the text gives none
    kind: Typed
    shown: str  # the text, made short and safe enough to quote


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
    target, kind, shown = parse_target(text)
    why = {
        Typed.NUMBER_AND_MORE: f"“{shown}” reads as {target}",
        Typed.NO_NUMBER: f"“{shown}” does not start with a number",
        Typed.TOO_LOW: f"“{shown}” is less than 1",
        Typed.TOO_HIGH: f"“{shown}” is more than {MAX_TARGET:,}",
    }
    return Reading(target or default, why.get(kind, ""))


def parse_target(text: str) -> Parsed:
    """The same reading with no wording, for the page, which may be in another language."""
    text = text.strip()
    if not text:
        return Parsed(None, Typed.NOTHING, "")
    shown = _DIRECTION.sub("", text)
    if len(shown) > 16:
        shown = f"{shown[:15]}…"
    found = _NUMBER.match(text)
    if not found:
        return Parsed(None, Typed.NO_NUMBER, shown)
    number = 0
    for digit in filter(str.isdecimal, found[2]):  # int() refuses very long text
        number = min(number * 10 + int(digit), MAX_TARGET + 1)
    if number == 0 or found[1] in ("-", "−"):
        return Parsed(None, Typed.TOO_LOW, shown)
    if number > MAX_TARGET:
        return Parsed(None, Typed.TOO_HIGH, shown)
    return Parsed(number, Typed.NUMBER if text == str(number) else Typed.NUMBER_AND_MORE, shown)
