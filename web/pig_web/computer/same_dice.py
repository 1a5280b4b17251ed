"""Play a finished game again with the same dice, and perfect play in the person's seat."""

import asyncio
from dataclasses import replace

from pig_core.check.randomness import uses_random
from pig_core.game import Game
from pig_core.match import MAX_MOVES, Hold, Match, NewTarget, Seat, Step, Throw, dealt
from pig_core.players import HUMAN, PERFECT
from pig_core.rules import HOLD
from pig_web.computer.choosing import move_for
from pig_web.game.page import Page


async def with_perfect_play(page: Page, match: Match) -> Game | None:
    """Return how the game would have ended, or None if that can't be known."""
    players = [seat.player for seat in match.seats]
    is_random = any(uses_random(page.catalogue.strategy(player)) for player in players)
    if players.count(HUMAN) != 1 or is_random or match.is_approximate:
        return None
    if not all(_can_be_dealt_again(match.seed, step) for step in match.steps()):
        return None
    seats = tuple(Seat("", PERFECT if player == HUMAN else player) for player in players)
    again = replace(match, seats=seats)  # which starts it again, with no moves
    try:
        while not again.is_over and len(again.moves) < MAX_MOVES:
            move = move_for(page, again)
            again.play(Hold() if move == HOLD else again.throw(move))
            await asyncio.sleep(0)  # lets the page answer a tap between two moves
    except Exception:  # a fork's function can fail in a position that the real game never met
        return None
    return again.game if again.is_over and not again.is_approximate else None


def _can_be_dealt_again(seed: int, step: Step) -> bool:
    """Tell whether a move follows from the seed. Not all those of an older release's game do."""
    if isinstance(step.move, Throw):
        return step.move.faces == dealt(seed, step.before, len(step.move.faces))
    return not isinstance(step.move, NewTarget)
