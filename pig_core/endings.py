"""How a game ends. An ending is asked after every turn, and returns whether the game is over.

The highest score then wins. While the highest score is shared, play goes on.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Board:
    """Describes the game to an ending. An ending can see nothing else."""

    scores: tuple[int, ...]  # in playing order, the starter's first
    next: int  # the index of whoever would play next
    round: int  # of that next turn, from 1
    target: int


Ending = Callable[[Board], bool]


def last_turn(board: Board) -> bool:
    """Once someone reaches the winning score, everyone else has one last turn."""
    return board.scores[board.next] >= board.target


def equal_turns(board: Board) -> bool:
    """Once someone reaches the winning score, the round is played to its end."""
    return board.next == 0 and max(board.scores) >= board.target


def rounds(count: int) -> Ending:
    """Return an ending that stops the game after this many rounds, as in `ending=rounds(5)`."""
    if type(count) is not int or count < 1:
        raise ValueError(f"rounds() needs a whole number from 1 up, not {count!r}")

    def after_the_last_round(board: Board) -> bool:
        return board.next == 0 and board.round > count

    vars(after_the_last_round)["rounds"] = count
    return after_the_last_round


def rounds_of(ending: Ending | None) -> int | None:
    """Return the number of rounds if `rounds` made this ending, or else None."""
    return getattr(ending, "rounds", None)


def is_built_in(ending: Ending) -> bool:
    """Return whether this ending comes from this file, and not from a fork."""
    return ending in (last_turn, equal_turns) or rounds_of(ending) is not None
