"""What is about to happen in a game, found by asking the engine about moves not yet made.

A fork's function may fail on one of those. That is for the real move to report, so here it only
means that there is nothing to say.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from pig_core.asking import ask_ending
from pig_core.endings import Board, rounds_of
from pig_core.game import Game, board_in, hold
from pig_core.recorder import Recorder
from pig_core.rules import Variant

_ROUNDS_TRIED = [*range(1, 31), 100, 1000]


def after_holding(game: Game) -> Game | None:
    with suppress(Exception):
        return hold(game)
    return None


def last_turns(game: Game) -> list[int]:
    """The seats that are still to play, if the ending comes within one turn each.

    It takes the scores as they stand, and starts with the player to move.
    """
    if not game.variant.ending or game.winner is not None:
        return []
    board, seats = board_in(game), [game.player, *game.other_seats]
    with suppress(Exception):
        for turns in range(1, len(seats) + 1):
            board = next_board(board)
            if ask_ending(game.variant, board):
                return seats[:turns]
    return []


def next_board(board: Board) -> Board:
    """After a pass."""
    if board.next + 1 < len(board.scores):
        return replace(board, next=board.next + 1)
    return replace(board, next=0, round=board.round + 1)


@lru_cache(maxsize=64)
def has_target(variant: Variant) -> bool:
    """Whether the winning score has any part in how the game ends.

    For a fork's own ending this is found by watching it on some boards, and so can be wrong.
    """
    if not variant.ending:
        return True
    if rounds_of(variant.ending):
        return False
    recorder = Recorder()
    ending, target = recorder.watched(partial(ask_ending, variant)), variant.target
    for scores in (0, 0), (1, 2), (0, 1, 2), (target, 0), (0, target), (10 * target, 9 * target):
        for round in _ROUNDS_TRIED:
            for next in 0, 1:
                with suppress(Exception):
                    ending(Board(scores, next, round, target))
            if "target" in recorder.read:
                return True
    return False


def may_read_the_round(variant: Variant) -> bool:
    """Whether that name appears in a function that was written for this rule set."""
    codes = (getattr(function, "__code__", None) for function in variant.functions)
    return any(code and "round" in code.co_names for code in codes)
