"""What the prompt's answer means."""

import random
from typing import NamedTuple

from pig_core import VARIANTS, init, read_target
from pig_core.match import MAX_NAME, SEED_LIMIT, SHORT_SEED_LIMIT, Match, Seat
from pig_core.players import HUMAN
from pig_web.catalogue import can_play, find


class Answer(NamedTuple):
    button: str  # "ok" or "cancel", or empty while there is no answer
    target: str
    variant: str
    seats: tuple[Seat, ...]


def new_match(answer: Answer, seed: int | None) -> tuple[Match, str, bool]:
    """The match, why its target is not what was typed, and whether that is the default."""
    # What the workshop made can be missing, if its text has been cleared from storage.
    variant = find(VARIANTS, answer.variant) or next(iter(VARIANTS.values()))
    target, why = read_target(answer.target if answer.button == "ok" else "", 0)
    seats = tuple(
        Seat(" ".join(name.split())[:MAX_NAME], player if can_play(player) else HUMAN)
        for name, player in answer.seats
    )
    seed = random.SystemRandom().randrange(SHORT_SEED_LIMIT) if seed is None else seed
    return (
        Match(init(variant, target or None, len(seats)), seats, seed, id=new_id()),
        why,
        not target,
    )


def new_id() -> int:
    return random.SystemRandom().randrange(SEED_LIMIT)
