"""After a person beats a computer, offer them the next one up."""

from pig_core.match import Match, Seat, Step
from pig_core.players import HUMAN, PERFECT
from pig_web.catalogue import Catalogue
from pig_web.ports import View
from pig_web.words import table as words

_NEXT = {"easy": "steady"}  # after any other, only the best is known to be stronger


def seats_a_step_up(match: Match, catalogue: Catalogue) -> tuple[Seat, ...]:
    """Empty if there is nothing to offer."""
    winner = match.game.winner
    if winner is None or len(match.seats) != 2:
        return ()
    person, beaten = match.seats[winner], match.seats[1 - winner].player
    if person.player != HUMAN or beaten in (HUMAN, PERFECT):
        return ()
    stronger = _NEXT.get(beaten, PERFECT)
    return person, Seat("", stronger if catalogue.can_play(stronger) else PERFECT)


def offer_a_step_up(view: View, catalogue: Catalogue, match: Match, step: Step | None) -> None:
    if step and step.after.winner is None:
        return
    label = ""
    if seats := seats_a_step_up(match, catalogue):
        label = words.play_against(catalogue.level(seats[1].player, match))
    view.offer_next_opponent(label)
