"""A game at one seat: for one person, or for a whole class."""

from pig_core.lookahead import has_target
from pig_core.match import Hold, Match, Step, Throw
from pig_core.rules import BUST, WIPE
from pig_web.words import common
from pig_web.words.common import joined

FINISH = "and finish!"


def turn(match: Match) -> str:
    if has_target(match.game.variant):
        return f"Turn {match.game.round}"
    return f"Round {match.game.round}"


def result(match: Match) -> str:
    game = match.game
    if match.is_for_a_class:
        return f"Total, standing to the end: {game.scores[0]}"
    if not has_target(game.variant):
        return f"Total: {game.scores[0]}"
    if game.round == 1:
        return f"{game.scores[0]} in 1 turn!"
    return f"{game.scores[0]} in {game.round} turns!"


def best(match: Match, number: int) -> str:
    if not has_target(match.game.variant):
        return f"Best total on this device: {number}"
    return f"Fewest turns to {match.game.target} on this device: {number}"


# For a class, who stand until they choose to bank the pot:
STAND_UP = "Everyone stands, until they sit down to bank the pot."
ALL_SAT_DOWN = "everyone has sat down"
ADD_UP = "That was the last round. Add up your scores: the highest wins."
PRESS_AGAIN = "Press once more to play again."


def next_round(match: Match) -> str:
    return f"Round {match.game.round} is next, for everyone."


def pot(total: int) -> str:
    return f"The pot is {total}."


def for_a_class(step: Step) -> str:
    """Empty if the roll did something that there are no such words for."""
    if isinstance(step.move, Hold):
        return "Everyone has sat down."
    assert isinstance(step.move, Throw)
    rolled = f"Rolled {common.dice(step.before.variant, step.move.faces)}."
    if not step.ends_turn:
        must_stand = "Nobody may sit down yet." if step.after.must_roll else ""
        return joined(rolled, pot(step.after.turn_total), must_stand)
    if step.outcome == BUST:
        return joined(rolled, "Anyone still standing scores nothing this round.")
    if step.outcome == WIPE:
        return joined(rolled, "Anyone still standing loses their whole score.")
    return ""
