"""The prompt, and its list of earlier games. What shows before Python loads is in index.html."""

from collections.abc import Sequence

from pig_web.words import common
from pig_web.words.common import isolated

FROM_THE_WORKSHOP = "From the workshop"

CANCEL_RETURNS = "Cancel returns to it."

RESTORE = "Restore"
DELETE = "Delete"
CHOOSE_RULES = "Choose the rules to go on with"
RULES_GONE = "Its rule set is gone."
DAMAGED = "A game that is damaged"
TOO_LARGE = "A game that is too large"
NEWER = "A game from a newer version of this site"


def replaces(scores: Sequence[int]) -> str:
    return f"Play moves the game in progress ({common.scores(scores)}) to Earlier games."


def ends_the_series(wins: Sequence[int]) -> str:
    return f"A new game ends the series, in which the wins are {common.scores(wins)}."


def workshop_player(name: str) -> str:
    return f"Workshop: {name}"


def earlier_game(title: str, scores: Sequence[int], is_over: bool) -> str:
    if is_over:
        return f"{isolated(title)}, {common.scores(scores)}, finished"
    return f"{isolated(title)}, {common.scores(scores)}"


def really_delete(game: str) -> str:
    return f"Delete this game for good? {game}"


def computer_at_level(name: str, level: str) -> str:
    return f"{name} ({level})"


def who_played(names: Sequence[str], target: int | None) -> str:
    if target is None:
        return f"{common.listed(names)}."
    return f"{common.listed(names)}, playing to {target}."


def this_turn(points: int) -> str:
    return f"Current: {points}."


def tally(wins: Sequence[int]) -> str:
    return f"Games won before it: {common.scores(wins)}."
