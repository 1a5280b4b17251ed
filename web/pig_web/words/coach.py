"""The coach, and the level under a computer's name."""

from math import inf

from pig_web.words.common import STRONGEST, percent

SWITCHED_ON = "The coach’s chances assume best play by everyone from then on."
SWITCHED_ON_FOR_POINTS = "Unless two play, the coach says only what a roll is worth in points."
NO_ADVICE = "No advice here"
ENDLESS = "From here the game may never end, and then nobody can win."
TOO_HIGH = "These scores are higher than any that were solved."
APPROXIMATE = "approximate"
NOT_PERFECT = f"{STRONGEST} (approximate)"


def solving_level(done: float) -> str:
    return f"solving {percent(done)}"


def solving(done: float) -> str:
    return f"Solving this game: {percent(done)}"


def if_rolling(chance: str) -> str:
    return f"Roll: {chance} to win"


def if_holding(chance: str) -> str:
    return f"Hold: {chance}"


def either_way(chance: str) -> str:
    return f"Either: {chance} to win"


def plan(threshold: float | None) -> str:
    if threshold is None:
        return ""
    if threshold == inf:
        return "Perfect play rolls until it can win."
    return f"Perfect play holds at {threshold}."
