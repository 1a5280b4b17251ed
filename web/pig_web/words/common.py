"""Names, scores and dice, as they appear inside sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import bidirectional

from pig_core import strategies
from pig_core.game import MAX_PLAYERS
from pig_core.match import Seat
from pig_core.players import HUMAN
from pig_core.rules import Faces, Variant
from pig_web.language import listed, tr

_TURN_THE_TEXT = {"R", "AL", "AN", "RLO", "RLE", "LRO", "LRE", "RLI", "LRI", "FSI"}


@lru_cache(maxsize=MAX_PLAYERS)  # as every move asks for every name
def bare_name(seats: tuple[Seat, ...], seat: int) -> str:
    """For use on its own. If two seats would have one name, each name gets its seat's number."""
    names = [_own_name(seats, each) for each in range(len(seats))]
    are_distinct = len({name.casefold() for name in names}) == len(names)
    return names[seat] if are_distinct else f"{names[seat]} ({seat + 1})"


def _own_name(seats: Sequence[Seat], seat: int) -> str:
    computers = [computers_name(each.player) for each in seats if each.player != HUMAN]
    if seats[seat].player != HUMAN:
        own = computers_name(seats[seat].player)
        return own if computers.count(own) == 1 else f"{own} {seat + 1}"
    is_the_only_person = len(seats) > 1 and len(computers) == len(seats) - 1
    unnamed = tr("You") if is_the_only_person else tr("Player {number}", number=seat + 1)
    return seats[seat].name or unnamed


def computers_name(id: str) -> str:
    given = getattr(strategies, "NAMES", {}).get(id)
    return tr(given) if given else tr("Computer")


def name(seats: tuple[Seat, ...], seat: int) -> str:
    """For use in a sentence."""
    return isolated(bare_name(seats, seat))


def isolated(text: str) -> str:
    """Someone's text, fenced off if it could change the direction of the words around it."""
    if not any(bidirectional(letter) in _TURN_THE_TEXT for letter in text):
        return text
    return "\u2068" + re.sub(r"[\u2066-\u2069]", "", text) + "\u2069"


def from_the_workshop(title: str) -> str:
    return tr("{title} (workshop)", title=title)


def scores(numbers: Sequence[int]) -> str:
    result = str(numbers[0])
    for number in numbers[1:]:
        result = tr("{score} to {rival}", score=result, rival=number)
    return result


def against(score: int, rival: int) -> str:
    return tr("{score} against {rival}", score=score, rival=rival)


def dice(variant: Variant, faces: Faces) -> str:
    """What was rolled."""
    if len(faces) > 1 or variant.labels:
        return listed([isolated(tr(variant.label(face))) for face in faces])
    if faces[0] in (8, 11, 18):
        return tr("an {number}", number=faces[0])
    return tr("a {number}", number=faces[0])
