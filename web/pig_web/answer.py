"""What the prompt's answer and the page's address mean."""

import random
from typing import NamedTuple

from pig_core import VARIANTS, init, read_target
from pig_core.match import MAX_NAME, SEEDS, Match


class Answer(NamedTuple):
    button: str  # "ok" or "cancel", or empty while there is no answer
    target: str
    variant: str
    names: tuple[str, str]
    opponent: str


class Link:
    def __init__(self, query: dict[str, str]) -> None:
        self.variant = VARIANTS.get(query.get("variant", ""))
        self.seed: int | None = None
        self.problems = ""
        if "variant" in query and not self.variant:
            self.problems += f"Ignored ?variant={query['variant']:.20}: there is no such rule set. "
        try:
            self.seed = int(query["seed"]) % SEEDS if "seed" in query else None
        except ValueError:
            self.problems += f"Ignored ?seed={query['seed']:.20}: it must be a whole number. "


def new_match(answer: Answer, seed: int | None) -> tuple[Match, str]:
    """The match that the prompt describes, and why its target is not simply what was typed."""
    variant = VARIANTS[answer.variant]
    target, why = read_target(answer.target if answer.button == "ok" else "", variant.target)
    first, second = (" ".join(name.split())[:MAX_NAME] for name in answer.names)
    fresh = random.SystemRandom().randrange
    seed = fresh(SEEDS) if seed is None else seed
    game = init(variant, target)
    return Match(game, (first, second), seed, id=fresh(SEEDS), opponent=answer.opponent), why
