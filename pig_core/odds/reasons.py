"""Find the reason why the better move is better, for the coach and the review.

Mostly it is the move that scores more points. Where it is not, each other reason is tested in turn.
For example, being behind is the reason only if the advice would differ at level scores.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from pig_core.game import Game, hold
from pig_core.lookahead import has_target, last_turns
from pig_core.odds.solution import Solution
from pig_core.odds.stakes import Stakes, stakes_of, swing
from pig_core.players import only_move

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
    """The better move, and why it is better."""

    rolls: bool  # whether rolling is the better move
    because: Because
    stakes: Stakes | None = None  # what a roll can do, unless the reason is obvious


def reason_for(game: Game, solution: Solution) -> Reason:
    """Find the better move in a solved game, and the reason for it."""
    rolls = solution.against_the_leader(game).says_roll(game)
    obvious = obvious_reason(game)
    if obvious and obvious.rolls == rolls:
        return obvious
    held, stakes = hold(game), stakes_of(game)
    if extra := swing(game, held):  # then the balance, which compares with banking, is no guide
        because = Because.HOLD_IS_SPECIAL if rolls == (extra < 0) else Because.UNKNOWN
        return Reason(rolls, because, stakes)
    if not stakes:
        return Reason(rolls, Because.UNKNOWN)
    if abs(stakes.balance) < EVEN:
        return Reason(rolls, _by_the_scores(game, held, solution, rolls) or Because.POINTS, stakes)
    if rolls == (stakes.balance > 0):
        return Reason(rolls, Because.POINTS, stakes)
    if rolls == solution.rolling_scores_more(game) and not game.variant.on_hold:
        return Reason(rolls, Because.LATER_ROLLS, stakes)
    return Reason(rolls, _by_the_scores(game, held, solution, rolls) or Because.UNKNOWN, stakes)


def obvious_reason(game: Game) -> Reason | None:
    """Give the reason that needs no solver, if there is one: a forced roll, or a final hold."""
    rolls = only_move(game)
    if rolls is None:
        return None
    if game.must_roll:
        return Reason(rolls, Because.MUST_ROLL)
    return Reason(rolls, Because.HOLD_LOSES if rolls else Because.HOLD_WINS)


def to_go(game: Game) -> int:
    """Return how far from the winning score the player would be after banking."""
    return game.target - game.scores[game.player] - game.turn_total


def _by_the_scores(game: Game, held: Game, solution: Solution, rolls: bool) -> Because | None:
    """Return the reason that the scores give for this move, or None if they give none."""
    mine, theirs = game.scores[game.player], game.opponent_score
    level = replace(game, scores=(mine,) * len(game.scores))
    fits = mine < theirs if rolls else mine > theirs
    if fits and solution.against_the_leader(level).says_roll(level) != rolls:
        return Because.BEHIND if rolls else Because.AHEAD
    if rolls and last_turns(held) and game.player not in last_turns(held):
        return Because.LAST_TURNS
    # Near is in the last third, and no further than this turn has come, or for a hold, two such.
    near = min(game.target / 3, game.turn_total if rolls else 2 * game.turn_total)
    if has_target(game.variant) and 0 < to_go(game) <= near:
        return Because.NEAR_THE_END
    return None
