"""The rule sets that most tests use, so that editing the real ones breaks none of them."""

# ruff: noqa: F401, I001
from __future__ import annotations

import sys

from pig_core import BUST, WIPE, Board, Outcome, Position, Roll, add, end_turn, variant
from pig_core import equal_turns, last_turn, rounds

PRESELECTED = "quick"


@variant("Classic")
def classic(roll):
    """A 1 busts."""
    return BUST if 1 in roll.faces else add(sum(roll.faces))


@variant("Quick", target=30)
def quick(roll):
    """A 1 busts, in a short game."""
    return classic(roll)


@variant("Mover", movable_target=True)
def mover(roll):
    """The target moves."""
    return classic(roll)


@variant("Wild", target=20)
def wild(roll):
    """A 2 wipes, a 3 adds 10, and a 4 must roll again."""
    (face,) = roll.faces
    return {1: BUST, 2: WIPE, 3: add(10), 4: add(4, must_roll=True)}.get(face, add(face))


@variant("<b>Crowd</b> & {{help}}", dice=4, sides=12, target=500)
def crowd(roll):
    """Four big dice. </option></script><img src=x onerror="document.title='ran'">"""
    return classic(roll)


@variant("Fragile", target=20)
def fragile(roll):
    """Works out its points the long way, and breaks on a 6, but only in the browser."""
    import statistics

    if roll.faces == (6,) and sys.platform == "emscripten":
        return add(1 // 0)
    return BUST if 1 in roll.faces else add(round(statistics.NormalDist(*roll.faces).median))


@variant("Final Say", target=10, ending=last_turn)
def final_say(roll):
    """A 1 busts, and the others get a last turn."""
    return classic(roll)


@variant("Two Rounds", ending=rounds(2))
def two_rounds(roll):
    """A 1 busts, in two rounds."""
    return classic(roll)
