"""What a question is about, and what an answer can do to the scores."""

from typing import NamedTuple

from pig_core.rules import Faces


class Scores(NamedTuple):
    """What stays the same through a turn. "Mine" is always that of the player to move."""

    mine: int
    theirs: int
    round: int = 1


class State(NamedTuple):
    """What changes during a turn."""

    previous: Faces | None = None
    total: int = 0
    rolls: int = 0
    memory: int = 0


class Change(NamedTuple):
    """What the end of a turn does to the banked scores.

    It is what is added, and not the new scores, so that most turns come out alike at any scores.
    """

    mine: int = 0
    theirs: int = 0
    wipes: bool = False
    swaps: bool = False

    def apply(self, mine: int, theirs: int) -> tuple[int, int]:
        if self.wipes:
            return 0, theirs
        if self.swaps:
            return theirs, mine
        return mine + self.mine, theirs + self.theirs


BUST, WIPE, SWAP = Change(), Change(wipes=True), Change(swaps=True)


class NotToldApart(Exception):
    """A function has read the previous roll or the count of rolls, and the turn being drawn does
    not tell those apart. They are costly, so they are left out until this happens."""
