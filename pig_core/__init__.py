"""The rules of Pig. A game is an immutable value, and the dice are passed in.

>>> from pig_core import hold, init, roll
>>> game = init("classic", target=10)
>>> hold(roll(roll(game, 5), 5)).winner
0
"""

from pig_core.endings import Board, equal_turns, last_turn, rounds
from pig_core.game import Game, hold, init, next_player, roll, set_target
from pig_core.players import strategy
from pig_core.rules import BUST, VARIANTS, WIPE, Outcome, Position, Roll, add, end_turn, variant
from pig_core.target import read_target

# isort: split
# Importing these registers what they define. They come last so they can use the names above.
from pig_core import strategies, variants  # noqa: F401

__all__ = [
    "BUST",
    "VARIANTS",
    "WIPE",
    "Board",
    "Game",
    "Outcome",
    "Position",
    "Roll",
    "add",
    "end_turn",
    "equal_turns",
    "hold",
    "init",
    "last_turn",
    "next_player",
    "read_target",
    "roll",
    "rounds",
    "set_target",
    "strategy",
    "variant",
]
