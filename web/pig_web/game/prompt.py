"""Choosing a game: what the prompt's answer means, and which computer comes next."""

import random

from pig_core.game import init
from pig_core.lookahead import has_target
from pig_core.match import MAX_NAME, SEED_LIMIT, SHORT_SEED_LIMIT, Match, Seat
from pig_core.players import HUMAN, PERFECT
from pig_core.target import Parsed, parse_target
from pig_web.game.catalogue import Catalogue
from pig_web.game.words.common import computers_name
from pig_web.language import tr
from pig_web.ports import Answer


def new_match(answer: Answer, catalogue: Catalogue, seed: int | None) -> Match:
    # What the workshop made can be missing, if its text has been cleared from storage.
    variant = catalogue.rule_set(answer.variant) or catalogue.offered[catalogue.preselected]
    seats = tidy_seats(answer.seats, catalogue)
    if seed is None:
        seed = random.SystemRandom().randrange(SHORT_SEED_LIMIT)
    target = typed_target(answer).target if has_target(variant) else None
    match = Match(init(variant, target, len(seats)), seats, seed, id=new_id())
    match.is_for_a_class = answer.for_a_class and match.could_be_for_a_class
    return match


def tidy_seats(seats: tuple[Seat, ...], catalogue: Catalogue) -> tuple[Seat, ...]:
    return tuple(
        Seat(name, player if catalogue.can_play(player) else HUMAN)
        for name, player in tidy_names(seats)
    )


def tidy_names(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(" ".join(name.split())[:MAX_NAME], player) for name, player in seats)


def against_the_computer(answer: Answer, catalogue: Catalogue) -> Answer:
    """The one that is seated, or else the weakest."""
    people = [seat for seat in answer.seats if seat.player == HUMAN]
    seated = [seat.player for seat in answer.seats if seat.player != HUMAN]
    computer = [*seated, *catalogue.shipped.strategies, PERFECT][0]
    variant = (
        answer.variant if answer.target.strip() else for_the_computer(answer.variant, catalogue)
    )
    return Answer("ok", answer.target, variant, ([*people, Seat()][0], Seat("", computer)))


def for_the_computer(variant: str, catalogue: Catalogue) -> str:
    """Quick Pig is too short for holding to matter."""
    return "classic" if variant == "quick" and "classic" in catalogue.offered else variant


def typed_target(answer: Answer) -> Parsed:
    return parse_target(answer.target if answer.button == "ok" else "")


def new_id() -> int:
    return random.SystemRandom().randrange(SEED_LIMIT)


def seats_a_step_up(match: Match, catalogue: Catalogue) -> tuple[Seat, ...]:
    """After a person has beaten a computer, with the next one up. Otherwise empty."""
    winner = match.game.winner
    if winner is None or len(match.seats) != 2:
        return ()
    person, beaten = match.seats[winner], match.seats[1 - winner].player
    if person.player != HUMAN or beaten in (HUMAN, PERFECT):
        return ()
    ladder = [*catalogue.shipped.strategies, PERFECT]
    return person, Seat("", ladder[ladder.index(beaten) + 1] if beaten in ladder else PERFECT)


def label_for_a_step_up(match: Match, catalogue: Catalogue) -> str:
    if not (seats := seats_a_step_up(match, catalogue)):
        return ""
    name, level = computers_name(seats[1].player), catalogue.level(seats[1].player, match)
    return tr("Play {name} ({level})", name=name, level=level)
