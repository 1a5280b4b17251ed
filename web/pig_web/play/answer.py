"""What the prompt's answer means."""

import random

from pig_core.game import init
from pig_core.lookahead import has_target
from pig_core.match import MAX_NAME, SEED_LIMIT, SHORT_SEED_LIMIT, Match, Seat
from pig_core.players import HUMAN
from pig_core.target import Parsed, parse_target
from pig_web.catalogue import Catalogue
from pig_web.ports import Answer


def new_match(answer: Answer, catalogue: Catalogue, seed: int | None) -> Match:
    # What the workshop made can be missing, if its text has been cleared from storage.
    variant = catalogue.rule_set(answer.variant) or next(iter(catalogue.shipped.variants.values()))
    seats = tuple(
        Seat(" ".join(name.split())[:MAX_NAME], player if catalogue.can_play(player) else HUMAN)
        for name, player in answer.seats
    )
    if seed is None:
        seed = random.SystemRandom().randrange(SHORT_SEED_LIMIT)
    target = typed_target(answer).target if has_target(variant) else None
    return Match(init(variant, target, len(seats)), seats, seed, id=new_id())


def typed_target(answer: Answer) -> Parsed:
    return parse_target(answer.target if answer.button == "ok" else "")


def new_id() -> int:
    return random.SystemRandom().randrange(SEED_LIMIT)
