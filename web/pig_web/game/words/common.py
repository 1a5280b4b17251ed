"""Names, scores and dice, as they appear inside sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import bidirectional

from pig_core import strategies
from pig_core.dice import MOST_UNSORTED, Faces
from pig_core.game import MAX_PLAYERS
from pig_core.match import Seat
from pig_core.players import HUMAN
from pig_core.rules import Variant
from pig_web.language import listed, plural, tr

_TURN_THE_TEXT = {"R", "AL", "AN", "RLO", "RLE", "LRO", "LRE", "RLI", "LRI", "FSI"}


@lru_cache(maxsize=MAX_PLAYERS)  # as every move asks for every name
def bare_name(seats: tuple[Seat, ...], seat: int) -> str:
    """Give a seat's name, for use on its own. Seats that share a name get their numbers."""
    names = [_own_name(seats, each) for each in range(len(seats))]
    numbered = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    taken = [name.casefold() for name in names + numbered]
    return numbered[seat] if taken.count(names[seat].casefold()) > 1 else names[seat]


def _own_name(seats: Sequence[Seat], seat: int) -> str:
    computers = [computers_name(each.player) for each in seats if each.player != HUMAN]
    if seats[seat].player != HUMAN:
        own = computers_name(seats[seat].player)
        return own if computers.count(own) == 1 else f"{own} {seat + 1}"
    is_the_only_person = len(seats) > 1 and len(computers) == len(seats) - 1
    unnamed = tr("You") if is_the_only_person else tr("Player {number}", number=seat + 1)
    return seats[seat].name or unnamed


def computers_name(id: str) -> str:
    return given_name(id) or tr("Computer")


def given_name(id: str) -> str:
    """Give the name that strategies.py has for a computer, which is empty if it has none."""
    return tr(getattr(strategies, "NAMES", {}).get(id) or "")


def approximate(name: str) -> str:
    """Mark the best computer's name, for a game in which it has had to guess."""
    return tr("{name} (approximate)", name=name)


def name(seats: tuple[Seat, ...], seat: int) -> str:
    """Give a seat's name, for use in a sentence."""
    return isolated(bare_name(seats, seat))


def isolated(text: str) -> str:
    """Fence off someone's text, if it is in a script that could reorder the words around it."""
    if not any(bidirectional(letter) in _TURN_THE_TEXT for letter in text):
        return text
    return "\u2068" + re.sub(r"[\u2066-\u2069]", "", text) + "\u2069"


def scores(numbers: Sequence[int]) -> str:
    result = str(numbers[0])
    for number in numbers[1:]:
        result = tr("{score} to {rival}", score=result, rival=number)
    return result


def against(score: int, rival: int) -> str:
    return tr("{score} against {rival}", score=score, rival=rival)


def number_of_dice(count: int) -> str:
    return plural("{count} die", "{count} dice", count)


def dice(variant: Variant, faces: Faces) -> str:
    """Word what was rolled, such as "a 5" or "2 and 6". Many labelled dice are counted."""
    if len(faces) > MOST_UNSORTED and variant.labels:
        times = Counter(isolated(tr(variant.label(face))) for face in faces)
        return listed(
            [
                f"{count}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{label}"
                for label, count in times.items()
            ]
        )
    if len(faces) > 1 or variant.labels:
        return listed([isolated(tr(variant.label(face))) for face in faces])
    if faces[0] in (8, 11, 18):
        return tr("an {number}", number=faces[0])
    return tr("a {number}", number=faces[0])
