"""What the solver has to say during a game: the coach, and how well the computer is playing."""

from pig_core.match import Match
from pig_core.players import HUMAN, PERFECT
from pig_web.advisor import Advisor
from pig_web.ports import Advice
from pig_web.words import percent


def advice(match: Match, advisor: Advisor, coach: bool, playing: bool) -> Advice:
    """`playing` is whether a game is in progress. Nothing is solved until something needs it."""
    game, level = match.game, "" if match.opponent == HUMAN else match.opponent
    if not playing:
        return Advice("", coach)
    if not coach and level != PERFECT:
        advisor.rest()
        return Advice(level, coach)
    odds, solved = advisor.odds(game), f"{int(advisor.progress * 100)}%"
    if level == PERFECT and not (odds and odds.exact):
        level = "approximate" if odds else f"solving {solved}"
    if not (coach and odds) or match.computers_turn:
        return Advice(level, coach, f"Solving this game: {solved}" * (coach and not odds))
    try:
        chances = odds.chances(game)
    except Exception:  # past the target the rule meets cases that solving never asked about
        return Advice(level, coach, "No advice here")
    roll = f"Roll: {percent(chances.roll, odds.exact)} to win"
    hold = "" if chances.hold is None else f"Hold: {percent(chances.hold, odds.exact)}"
    return Advice(level, coach, roll, hold, "roll" if chances.says_roll(game) else "hold")
