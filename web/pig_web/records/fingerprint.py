"""Tell whether a rule set still plays as it did, so that a best result is not kept past an edit.

The source would not do: a new comment changes it, and a change in a helper does not. So the rule
set plays the same sample moves each time, and what happens is summed up in one number. The numbers
are stored, so any change to the sample voids every player's bests.
"""

from functools import cache
from random import Random
from zlib import crc32

from pig_core.game import hold, init, roll
from pig_core.moves import ways_to_roll
from pig_core.rules import Variant

_MOVES = 600
_SHARE_OF_HOLDS = 0.15
_SHARE_OF_REPEATS = 0.25  # many rules are about the same roll twice, which is rare with two dice


@cache
def fingerprint(variant: Variant, target: int) -> int:
    """Give a number that changes when the dice or any of the rule set's functions do."""
    chance = Random(0).random  # the one method that every version of Python keeps as it is
    seen: list[object] = [variant.dice, variant.sides, variant.weights]
    game = start = init(variant, target, players=1)
    for _ in range(_MOVES):
        ways = ways_to_roll(game)
        count, button = ways[int(chance() * len(ways))] if len(ways) > 1 else ways[0]
        faces = [1 + int(chance() * variant.sides) for _ in range(count)]
        if game.previous and len(game.previous) == count and chance() < _SHARE_OF_REPEATS:
            faces = list(game.previous)
        try:
            game = hold(game) if chance() < _SHARE_OF_HOLDS else roll(game, *faces, button=button)
        except Exception:  # that is for a real move to report
            break
        seen.append((game.scores, game.turn_total, game.must_roll, game.round, game.winner))
        if game.winner is not None:
            game = start
    return crc32(repr(seen).encode())
