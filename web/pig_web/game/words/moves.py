"""Words for a rule set with more than one way to roll, or whose number of dice changes."""

from pig_core.dice import MOST_UNSORTED
from pig_core.game import Game
from pig_core.rules import Move
from pig_web.game.words.common import isolated, number_of_dice
from pig_web.language import plural, tr


def name(game: Game, move: Move) -> str:
    """Name a way to roll, such as "6 dice". It is empty for Roll with no choice of dice."""
    dice = number_of_dice(move.dice) if len(game.dice_counts) > 1 else ""
    if not move.button:
        return dice
    label = isolated(tr(move.button))
    if dice:
        return tr("“{label}” with {dice}", label=label, dice=dice)
    return tr("“{label}”", label=label)


def roll_button(game: Game, count: int) -> str:
    """Word the Roll button with {number} left in, or return "" if it need not say how many."""
    if game.dice_counts == (game.variant.dice,) and count <= MOST_UNSORTED:
        return ""
    return plural("Roll {number} die", "Roll {number} dice", count)


def number_set_aside(game: Game) -> int:
    """Return how many fewer dice the player may throw now than at the start of the turn."""
    return max(0, max(game.variant.dice_counts) - max(game.dice_counts))


def set_aside(game: Game) -> str:
    count = number_set_aside(game)
    in_all = max(game.variant.dice_counts)
    return tr("Set aside: {count} of {in_all}", count=count, in_all=in_all) if count else ""


def next_roll(before: Game, after: Game) -> str:
    """Say how many dice the next roll has, if a roll has changed that."""
    if after.dice_counts == before.dice_counts:
        return ""
    if len(after.dice_counts) > 1:
        return tr("Choose how many dice to roll next.")
    (count,) = after.dice_counts
    if set_aside := number_set_aside(after):
        return tr("Set aside: {set_aside}. Dice left: {left}.", set_aside=set_aside, left=count)
    return tr("Next: {dice}.", dice=number_of_dice(count))
