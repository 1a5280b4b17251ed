"""A result is how a game went for one person. `match.extras["to_beat"]` has the challenger's."""

from dataclasses import replace
from typing import Any, NamedTuple

from pig_core.match import Match


class Result(NamedTuple):
    score: int
    rival: int  # the best of the other scores
    rounds: int


def result_of(match: Match) -> Result | None:
    """Return the best-placed person's result in a finished game, if it counts."""
    if match.best_person is None or match.has_changed_hands:
        return None
    mine = replace(match.game, player=match.best_person)
    return Result(mine.scores[mine.player], mine.opponent_score, mine.round)


def to_beat_in(extras: dict[str, Any]) -> Result | None:
    """Return the result to beat in a match or a save, or None if it is no challenge."""
    numbers = extras.get("to_beat")
    if isinstance(numbers, list) and [type(number) for number in numbers] == [int, int, int]:
        return Result(*numbers)
    return None
