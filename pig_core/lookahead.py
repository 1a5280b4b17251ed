"""Find out what would happen in a game, by trying moves that nobody has made.

The page uses this to say things like "Everyone else has one last turn", under any rule set. A
fork's function may fail on a move that is only tried. The real move will report that mistake, so
here it just means that there is nothing to say.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

from pig_core.asking import ask_ending
from pig_core.endings import Board, rounds_of
from pig_core.game import Game, board_in, hold
from pig_core.recorder import Recorder
from pig_core.rules import Variant

_ROUNDS_TRIED = [*range(1, 31), 100, 1000]


def after_holding(game: Game) -> Game | None:
    """Return the game as it would be after a hold, or None if the rule set fails on that."""
    with suppress(Exception):
        return hold(game)
    return None


def last_turns(game: Game) -> list[int]:
    """Return the seats that have one last turn, in order, or nothing if the end is not so near.

    This imagines that everyone passes once, starting with the player to move, and asks the ending
    after each pass whether the game is over.
    """
    if not game.variant.ending or game.winner is not None:
        return []
    board, seats = board_in(game), [game.player, *game.other_seats]
    with suppress(Exception):
        for turns in range(1, len(seats) + 1):
            more_rounds, next = divmod(board.next + 1, len(seats))
            board = replace(board, next=next, round=board.round + more_rounds)
            if ask_ending(game.variant, board):
                return seats[:turns]
    return []


@lru_cache(maxsize=64)
def has_target(variant: Variant) -> bool:
    """Return whether the winning score has any part in how the game ends.

    In a game of five rounds, for example, it has none. A fork's own ending is called on some sample
    boards, to see whether it ever reads `board.target`. So for that the answer can be wrong.
    """
    if not variant.ending:
        return True
    if rounds_of(variant.ending):
        return False
    recorder = Recorder()
    ending, target = recorder.watched(partial(ask_ending, variant)), variant.target
    samples = (0, 0), (1, 2), (0, 1, 2), (target, 0), (0, target), (10 * target, 9 * target)
    for scores, round, next in product(samples, _ROUNDS_TRIED, (0, 1)):
        with suppress(Exception):
            ending(Board(scores, next, round, target))
        if "target" in recorder.read:
            return True
    return False


def may_read_the_round(variant: Variant) -> bool:
    """Return whether the name `round` appears in the rule set's rule, hold or own ending."""
    codes = (getattr(function, "__code__", None) for function in variant.functions)
    return any(code and "round" in code.co_names for code in codes)
