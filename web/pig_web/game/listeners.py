"""The game tells features what happens through these lists of functions. It never names a feature.

A feature adds a function to each list that it cares about. Most need only the first two.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from pig_core.match import Match, Step
    from pig_web.game.prompt import Answer
    from pig_web.game.scene import Scene
    from pig_web.saving.format import Save


class Shared(NamedTuple):
    """What is passed on after a game."""

    text: str
    query: str  # the part of its link after the ?


class Label(NamedTuple):
    """What a saved game is called in a list."""

    title: str
    heading: str = ""  # in place of the usual title and scores


class Carried(Protocol):
    """Something stored that a player can move to another device. It goes in `page.to_transfer`."""

    def to_carry(self) -> object:
        """Return it as data that suits JSON, with no names or code in it."""

    def take_in(self, carried: Any) -> bool:
        """Merge another device's with ours, and return whether that could be stored."""


class Listeners:
    def __init__(self) -> None:
        # The game has changed. The step is the move just made. It is None when a match has been
        # put on the table or edited. After a move, what you put in `match.extras` is saved with it.
        self.changed: list[Callable[[Match, Step | None], object]] = []

        # The table is about to be drawn. Add to the scene, or change it. This is called at every
        # redraw, so it is no place to count anything.
        self.describe: list[Callable[[Scene], object]] = []

        # A new match is about to start, from the prompt or as a rematch.
        self.starting: list[Callable[[Match, Answer], object]] = []

        # The prompt is opening, or the game has changed behind it.
        self.asking: list[Callable[[], object]] = []

        # The prompt has been answered. Return True if you have dealt with the answer yourself.
        self.answered: list[Callable[[Answer], bool]] = []

        # The page has opened. Return True to keep it from asking, or from using an early answer.
        self.opening: list[Callable[[Answer], bool]] = []

        # Someone has tapped the table or pressed a key, and it was no slip.
        self.pressed: list[Callable[[], object]] = []

        # A finished game has got its verdict.
        self.judged: list[Callable[[Match], object]] = []

        # A saved game could be deleted. Return True if it must be kept.
        self.keeping: list[Callable[[Save], bool]] = []

        # A saved game is being listed, or a finished one shared. Return what you are given, or
        # else what should take its place.
        self.listing: list[Callable[[Save, Label], Label]] = []
        self.sharing: list[Callable[[Match, Shared], Shared]] = []
