"""The coach, and the level under a computer's name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_core.game import Game
from pig_web.words.common import decimal, joined, percent

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.step4_answer.odds import Stakes

SWITCHED_ON = "The coach’s chances assume best play by everyone from then on."
NO_ADVICE = "No advice here"
APPROXIMATE = "approximate"


def solving_level(done: float) -> str:
    return f"solving {percent(done)}"


def approximate_while_solving(done: float) -> str:
    return f"approximate, solving {percent(done)}"


def solving(done: float) -> str:
    return f"Solving this game: {percent(done)}"


def if_rolling(chance: str) -> str:
    return f"Roll: {chance} to win"


def if_holding(chance: str) -> str:
    return f"Hold: {chance}"


def either_way(chance: str) -> str:
    return f"Either: {chance} to win"


def why(game: Game, stakes: Stakes, hold_point: int | None, exact: bool) -> str:
    """What a roll risks and stands to gain, and where to hold."""
    said = [_risk(game.turn_total, stakes.bust + stakes.setback)]
    if stakes.setback:
        said.append(f"It may also leave a worse score ({_share(stakes.setback)}).")
    if stakes.banks:
        said.append(f"It may bank at once ({_share(stakes.banks)}).")
    if stakes.gain > 0:
        said.append(f"If the turn goes on, it gains {decimal(stakes.gain)} on average.")
    elif stakes.gain < 0:
        said.append(f"If the turn goes on, it loses {decimal(-stakes.gain)} on average.")
    return joined(*said, _plan(hold_point, exact))


def _risk(total: int, chance: float) -> str:
    if not chance:
        return "A roll risks nothing."
    if not total:
        return f"A roll risks the turn ({_share(chance)} chance)."
    if total == 1:
        return f"A roll risks 1 point ({_share(chance)} chance)."
    return f"A roll risks {total} points ({_share(chance)} chance)."


def _plan(hold_point: int | None, exact: bool) -> str:
    if exact and hold_point is None:
        return "Perfect play goes for the win."
    if exact:
        return f"Perfect play holds at {hold_point}."
    if hold_point is None:
        return "Good play goes for the win."
    return f"Good play holds at {hold_point}."


def _share(chance: float) -> str:
    return percent(chance) if chance >= 0.01 else f"under {percent(0.01)}"
