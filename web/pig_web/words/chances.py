"""Put chances into words, for the coach and the review alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pig_core.game import Game

if TYPE_CHECKING:  # the page loads the solver only when it is needed
    from pig_core.solver.odds import Stakes


def percent(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else f"about {chance:.0%}"


def apart(first: float, second: float, exact: bool, most: int) -> tuple[str, str] | None:
    """Two chances, with the decimals that tell them apart. None if `most` decimals don't."""
    for decimals in range(1, most + 1):
        one, other = (
            f"{'about ' * (not exact)}{chance:.{decimals}%}" for chance in (first, second)
        )
        if one != other:
            return one, other
    return None


def why(game: Game, stakes: Stakes, hold_point: int | None, exact: bool, past: bool = False) -> str:
    """What a roll risks and stands to gain, and where to hold."""
    at_stake = f"{game.turn_total} points" if game.turn_total else "the turn"
    risks = [f"{at_stake} ({_share(stakes.bust + stakes.setback)} chance)"]
    if stakes.setback:
        risks.append(f"a worse score ({_share(stakes.setback)})")
    risk = " and ".join(risks) if stakes.bust or stakes.setback else "nothing"
    gain = f"to {'gain' if stakes.gain >= 0 else 'lose'} {abs(stakes.gain):.1f} on average"
    if stakes.banks:
        banks = f"to bank at once ({_share(stakes.banks)})"
        gain = f"{gain}, or {banks}" if stakes.gain else banks
    holds, goes = ("would have held", "would have gone") if past else ("holds", "goes")
    plan = f"{goes} for the win" if hold_point is None else f"{holds} at {hold_point}"
    risking = "risked" if past else "risks"
    return f"A roll {risking} {risk} {gain}. {'Perfect' if exact else 'Good'} play {plan}."


def _share(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "under 1%"
