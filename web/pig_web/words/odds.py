"""The sheet with the odds of a turn. Its headings and buttons are in index.html."""

from collections import Counter
from collections.abc import Sequence

from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_web.words.common import decimal, isolated, joined, listed, percent, thousands

WORKING = "Working out the odds…"
STOPPED = "This could not be worked out, as the solver stopped or could not start. Try again."
RULE_FAILED = "This can’t be worked out, as the rule failed."

# The headings of columns:
SCORE = "Score"
CHANCE = "Chance"
REAL_TURNS = "Real turns"
THEIR_SHARE = "Their share"
HOLD_AT = "Hold at"
MEAN = "Mean score"


def refused(why: str) -> str:
    return f"This can’t be worked out here, as {why}."


def about(title: str) -> str:
    return f"One turn of {isolated(title)}. Scores rarer than 1 in 20,000 are left out."


def assumes(target: int | None) -> str:
    if target is None:
        return "This rule depends on the scores. Here both are 0, in the first round."
    return f"This rule depends on the scores. Here both are 0, in a game to {target}."


def out_of_range(highest: int) -> str:
    return f"Choose a whole number from 1 to {thousands(highest)}."


def mean_for(hold_at: int, mean: float, nothing: float) -> str:
    often = f"over {percent(0.999, 1)}" if 0.999 < nothing < 1 else percent(nothing, 1)
    average = decimal(mean, 2)
    return f"Holding at {hold_at} scores {average} on average, and nothing {often} of the time."


def short(chance: float) -> str:
    """Above a bar."""
    return percent(chance) if chance >= 0.005 else ""


def played(scores: Counter[int]) -> str:
    if not scores:
        return ""
    mean = sum(score * times for score, times in scores.items()) / scores.total()
    return f"{thousands(scores.total())} real turns scored {decimal(mean, 2)} on average."


def peak(mean: float, peaks: Sequence[int], tried: Sequence[int]) -> str:
    where = (
        listed([str(each) for each in peaks]) if len(peaks) < 5 else f"{peaks[0]} to {peaks[-1]}"
    )
    if tried[0] > 1:
        return (
            f"Trying {tried[0]}, {tried[1]} and so on up to {tried[-1]}, the mean is highest"
            f" at {where}: {decimal(mean, 2)}."
        )
    return f"From 1 to {tried[-1]}, the mean is highest at {where}: {decimal(mean, 2)}."


def no_peak(mean: float, highest_at: Sequence[int], tried: Sequence[int]) -> str:
    return (
        f"This chart has no peak. The mean is {decimal(mean, 2)} at {highest_at[0]}, and a number"
        f" above {tried[-1]} may do better."
    )


def why(game: Game, is_like_classic: bool) -> str:
    """Why the best number for one turn is not the best for winning."""
    if not has_target(game.variant):
        return (
            "The best number for one turn is not the best for winning: only the highest total wins,"
            " so it pays to risk more when behind, and less when ahead."
        )
    reason = (
        "The best number for one turn is not the best for winning, as what counts is reaching the"
        " target first, and how much to risk for that depends on the scores."
    )
    example = (
        "With two players to 100, four good turns of 25 get there where 20 usually needs five, so"
        " the workshop’s ranking puts 25 above 20, while the coach starts at 21."
    )
    return joined(reason, example) if is_like_classic else reason
