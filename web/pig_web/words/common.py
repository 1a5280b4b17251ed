"""Names, numbers and lists, as they appear inside sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import bidirectional

from pig_core.match import Seat
from pig_core.players import HUMAN
from pig_core.rules import Faces, Variant

PERFECT = "perfect"
STRONGEST = "strongest"  # the same computer, where it can't be perfect

_TURN_THE_TEXT = {"R", "AL", "AN", "RLO", "RLE", "LRO", "LRE", "RLI", "LRI", "FSI"}


def bare_name(seats: Sequence[Seat], seat: int) -> str:
    """For use on its own, as in a panel."""
    return _distinct_names(tuple(seats))[seat]


@lru_cache(maxsize=1)
def _distinct_names(seats: tuple[Seat, ...]) -> list[str]:
    """If two seats would have one name, each name gets its seat's number."""
    names = [_own_name(seats, seat) for seat in range(len(seats))]
    if len({name.casefold() for name in names}) == len(names):
        return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _own_name(seats: Sequence[Seat], seat: int) -> str:
    if seats[seat].player == HUMAN:
        return seats[seat].name or f"Player {seat + 1}"
    if sum(other.player != HUMAN for other in seats) == 1:
        return "Computer"
    return f"Computer {seat + 1}"


def name(seats: Sequence[Seat], seat: int) -> str:
    """For use in a sentence."""
    return isolated(bare_name(seats, seat))


def isolated(text: str) -> str:
    """Someone's text, fenced off if it could change the direction of the words around it."""
    if not any(bidirectional(letter) in _TURN_THE_TEXT for letter in text):
        return text
    return "\u2068" + re.sub(r"[\u2066-\u2069]", "", text) + "\u2069"


def from_the_workshop(title: str) -> str:
    return f"{title} (workshop)"


def scores(numbers: Sequence[int]) -> str:
    return " to ".join(map(str, numbers))


def listed(items: Sequence[str]) -> str:
    *first, last = items
    if not first:
        return last
    return f"{', '.join(first)} and {last}"


def either(items: Sequence[str]) -> str:
    *first, last = items
    if not first:
        return last
    return f"{', '.join(first)} or {last}"


def dice(variant: Variant, faces: Faces) -> str:
    """What was rolled."""
    if len(faces) > 1 or variant.labels:
        return listed([isolated(variant.label(face)) for face in faces])
    if faces[0] in (8, 11, 18):
        return f"an {faces[0]}"
    return f"a {faces[0]}"


def thousands(number: int) -> str:
    return f"{number:,}"


def decimal(number: float, places: int = 1) -> str:
    return f"{number:.{places}f}"


def percent(share: float, places: int = 0) -> str:
    return f"{decimal(100 * share, places)}%"


def joined(*sentences: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(sentence for sentence in sentences if sentence)
