"""List the moves that a player can choose from.

The page, the computers, the coach and the solver all ask here, so they agree on what is allowed.

>>> from pig_core import init, roll
>>> legal_moves(roll(init("classic"), 4))
[Move(dice=1, button=''), Move(dice=0, button='')]
"""

from functools import lru_cache
from random import Random

from pig_core.dice import middle
from pig_core.game import Game, hold, roll_in
from pig_core.lookahead import has_target
from pig_core.rules import HOLD, EndTurn, Move, Variant

_THROWS_TRIED = 40  # of each number of dice, at each pair of scores


def legal_moves(game: Game) -> list[Move]:
    """Return every way to roll, followed by HOLD if the player may hold."""
    if game.winner is not None:
        return []
    return [*ways_to_roll(game), HOLD] if may_hold(game) else ways_to_roll(game)


def ways_to_roll(game: Game) -> list[Move]:
    """Return Roll with each number of dice, and then the same for each button that is offered."""
    return [Move(count, label) for label in ("", *game.buttons) for count in game.dice_counts]


def usual_roll(game: Game) -> Move:
    """Return the roll of someone who has no view on the number of dice: the middle number."""
    return Move(middle(game.dice_counts))


def may_hold(game: Game) -> bool:
    """Return whether the player may hold, or pass if there is nothing in the current box."""
    return not game.must_roll and (bool(game.rolls) or has_holds(game.variant))


def sensible_moves(game: Game) -> list[Move]:
    """Return the legal moves, but only HOLD if that wins at once, and not HOLD if it loses."""
    moves = legal_moves(game)
    has_a_winner = game.others or has_target(game.variant)  # alone, rounds have only a total
    if HOLD not in moves or not has_a_winner:
        return moves
    winner = hold(game).winner
    if winner is None:
        return moves
    return [HOLD] if winner == game.player else ways_to_roll(game)


@lru_cache(maxsize=64)
def has_holds(variant: Variant) -> bool:
    """Return whether there is ever anything to hold. In Hog there is not: every roll ends the turn.

    This tries some first rolls, so it can miss a rare one. Hold is still offered after such a roll.
    """
    rng, half, nearly = Random(0), variant.target // 2, variant.target - 1
    for scores in (0, 0), (half, 0), (0, half), (nearly, nearly):
        game = Game(variant, variant.target, scores)
        for count in variant.dice_counts * _THROWS_TRIED:
            try:
                outcome = variant.rule(roll_in(game, variant.die.throw(count, rng)))
            except Exception:  # that is for a real move to report
                return True
            if not isinstance(outcome, EndTurn):
                return True
    return False
