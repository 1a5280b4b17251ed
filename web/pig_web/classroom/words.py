"""The words for the class game, which speak to a room and not to one player."""

from pig_core.match import EndedTurn, Hold, Match, Step, Throw
from pig_core.rules import BUST, WIPE
from pig_web.game.words import common, endings
from pig_web.language import joined, tr


def move(step: Step) -> str:
    """Say what a move means for the room, or nothing if the usual words will have to do."""
    if isinstance(step.move, Hold):
        return tr("Everyone has sat down.")
    if not isinstance(step.move, Throw):
        return ""
    rolled = tr("Rolled {dice}.", dice=common.dice(step.before.variant, step.move.faces))
    if not step.ends_turn:
        must_stand = tr("Nobody may sit down yet.") if step.after.must_roll else ""
        return joined(rolled, _pot(step.after.turn_total), must_stand)
    if step.outcome == BUST:
        return joined(rolled, tr("Anyone still standing scores nothing this round."))
    if step.outcome == WIPE:
        return joined(rolled, tr("Anyone still standing loses their whole score."))
    return ""


def next_round(match: Match) -> str:
    if match.is_over:
        return tr("That was the last round. Add up your scores!")
    return tr("Round {number} is next, for everyone.", number=match.game.round)


def position(match: Match) -> str:
    """Say where the game stands, as it starts or is resumed."""
    game = match.game
    if match.is_over:
        return next_round(match)
    stand = "" if game.previous else tr("Everyone stands, until they sit down to bank the pot.")
    return joined(endings.news(match), stand, _pot(game.turn_total) if game.turn_total else "")


def card(match: Match) -> list[list[str]]:
    """Make the rows of the card, which has every pot, so that pupils can check their scores."""
    return [[tr("Round"), tr("Pots"), tr("Ended by")], *map(_row, match.ended_turns)]


def heading(title: str, is_over: bool, round: int) -> str:
    """Name a class's game in the list of earlier games."""
    if is_over:
        return tr("{title}, for a class, finished", title=title)
    return tr("{title}, for a class, round {number}", title=title, number=round)


def _row(turn: EndedTurn) -> list[str]:
    end = turn.end
    if isinstance(end.move, Throw):
        how = common.dice(end.before.variant, end.move.faces)
    else:
        how = tr("Hold")
    if end.outcome == WIPE:
        how = tr("{how} (wipe)", how=how)
    return [str(end.before.round), ", ".join(map(str, turn.totals)) or tr("no pot"), how]


def _pot(total: int) -> str:
    return tr("The pot is {total}.", total=total)
