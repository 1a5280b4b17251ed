"""Find the reason why the better move is better, for the coach and the review.

Mostly it is the move that scores more points. Where it is not, each other reason is tested in turn.
For example, being behind is the reason only if the advice would differ at level scores.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from pig_core.game import Game, hold
from pig_core.lookahead import has_target, last_turns
from pig_core.moves import legal_moves, sensible_moves
from pig_core.odds.solution import Solution, best_roll
from pig_core.odds.stakes import Stakes, stakes_of, swing
from pig_core.rules import HOLD, Move

EVEN = 0.05  # a balance of less than this shows as 0.0


class Because(Enum):
    """The reasons that can be given for a move."""

    MUST_ROLL = auto()
    HOLD_WINS = auto()
    HOLD_LOSES = auto()
    HOLD_IS_SPECIAL = auto()  # it does not simply bank, and that favours the move
    POINTS = auto()
    LATER_ROLLS = auto()
    BEHIND = auto()
    AHEAD = auto()
    LAST_TURNS = auto()  # the others will have one, to beat whatever is banked
    NEAR_THE_END = auto()
    UNKNOWN = auto()


class Reason(NamedTuple):
    """The best move, and why rolling is better than holding or the other way round."""

    move: Move
    because: Because
    stakes: Stakes | None = None  # what the best way to roll can do, unless the reason is obvious

    @property
    def rolls(self) -> bool:
        return self.move != HOLD


def reason_for(game: Game, solution: Solution) -> Reason:
    """Find the best move in a solved game, and the reason for it."""
    move, obvious = solution.best_move(game), obvious_reason(game)
    if obvious and obvious.move == move:
        return obvious
    stakes = stakes_of(game, best_roll(solution.against_the_leader(game)))
    return Reason(move, _because(game, solution, stakes, rolls=move != HOLD), stakes)


def obvious_reason(game: Game) -> Reason | None:
    """Give the reason that needs no solver, if there is one: a forced roll, or a final hold."""
    move, *others = sensible_moves(game)
    if others:
        return None
    if move == HOLD:
        return Reason(move, Because.HOLD_WINS)
    return Reason(move, Because.HOLD_LOSES if HOLD in legal_moves(game) else Because.MUST_ROLL)


def _because(game: Game, solution: Solution, stakes: Stakes | None, rolls: bool) -> Because:
    """Return why the roll with these stakes is better than a hold, or else worse."""
    if HOLD not in legal_moves(game):
        return Because.UNKNOWN
    if rolls and HOLD not in sensible_moves(game):
        return Because.HOLD_LOSES
    held = hold(game)
    if extra := swing(game, held):  # then the balance, which compares with banking, is no guide
        return Because.HOLD_IS_SPECIAL if rolls == (extra < 0) else Because.UNKNOWN
    if not stakes:
        return Because.UNKNOWN
    if abs(stakes.balance) < EVEN:
        return _by_the_scores(game, held, solution, rolls) or Because.POINTS
    if rolls == (stakes.balance > 0):
        return Because.POINTS
    if rolls == solution.rolling_scores_more(game, stakes.move) and not game.variant.on_hold:
        return Because.LATER_ROLLS
    return _by_the_scores(game, held, solution, rolls) or Because.UNKNOWN


def to_go(game: Game) -> int:
    """Return how far from the winning score the player would be after banking."""
    return game.target - game.scores[game.player] - game.turn_total


def _by_the_scores(game: Game, held: Game, solution: Solution, rolls: bool) -> Because | None:
    """Return the reason that the scores give for this move, or None if they give none."""
    mine, theirs = game.scores[game.player], game.opponent_score
    level = replace(game, scores=(mine,) * len(game.scores))
    fits = mine < theirs if rolls else mine > theirs
    if fits and (solution.best_move(level) != HOLD) != rolls:
        return Because.BEHIND if rolls else Because.AHEAD
    if rolls and last_turns(held) and game.player not in last_turns(held):
        return Because.LAST_TURNS
    # Near is in the last third, and no further than this turn has come, or for a hold, two such.
    near = min(game.target / 3, game.turn_total if rolls else 2 * game.turn_total)
    if has_target(game.variant) and 0 < to_go(game) <= near:
        return Because.NEAR_THE_END
    return None
