"""The strategies that most tests use, so that editing the real ones breaks none of them."""

from __future__ import annotations

from pig_core import Position, strategy  # noqa: F401

NAMES = {"easy": "Pip", "steady": "Barley", "perfect": "Duchess"}  # any other is "Computer"


@strategy
def easy(position):
    """Holds at 8."""
    return position.turn_total < 8


@strategy
def steady(position):
    """Holds at 20."""
    return position.turn_total < 20
