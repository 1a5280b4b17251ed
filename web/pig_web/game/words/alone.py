"""A game at one seat: for one person, or for a whole class."""

from pig_core.lookahead import has_target
from pig_core.match import Hold, Match, Step, Throw
from pig_core.rules import BUST, WIPE
from pig_web.game.words import common
from pig_web.language import joined, plural, tr


def turn(match: Match) -> str:
    if has_target(match.game.variant):
        return tr("Turn {number}", number=match.game.round)
    return tr("Round {number}", number=match.game.round)


def result(match: Match) -> str:
    game = match.game
    if not has_target(game.variant):
        return tr("Total: {score}.", score=game.scores[0])
    return plural(
        "{score} in {count} turn!", "{score} in {count} turns!", game.round, score=game.scores[0]
    )


def best(match: Match, number: int) -> str:
    if not has_target(match.game.variant):
        return tr("Best total on this device: {number}", number=number)
    return tr(
        "Fewest turns to {target} on this device: {number}", target=match.game.target, number=number
    )


def best_beaten(match: Match, number: int) -> str:
    if not has_target(match.game.variant):
        return tr("A new best! The old one was {number}.", number=number)
    return plural(
        "A new best! The old one was {count} turn.",
        "A new best! The old one was {count} turns.",
        number,
    )


def pot(total: int) -> str:
    return tr("The pot is {total}.", total=total)


def for_a_class(step: Step) -> str:
    """Empty if the roll did something that there are no such words for."""
    if isinstance(step.move, Hold):
        return tr("Everyone has sat down.")
    assert isinstance(step.move, Throw)
    rolled = tr("Rolled {dice}.", dice=common.dice(step.before.variant, step.move.faces))
    if not step.ends_turn:
        must_stand = tr("Nobody may sit down yet.") if step.after.must_roll else ""
        return joined(rolled, pot(step.after.turn_total), must_stand)
    if step.outcome == BUST:
        return joined(rolled, tr("Anyone still standing scores nothing this round."))
    if step.outcome == WIPE:
        return joined(rolled, tr("Anyone still standing loses their whole score."))
    return ""
