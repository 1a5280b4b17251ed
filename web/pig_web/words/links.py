"""Following a link, and sharing one."""

from collections.abc import Sequence

from pig_core.game import MAX_PLAYERS
from pig_core.match import Match, Result
from pig_core.rules import MAX_TARGET
from pig_web.words import alone, common
from pig_web.words.common import isolated, name

SHARED = "Shared."
COPIED = "Copied the result, with a link to the same dice."
LINK_COPIED = "Copied a link to the same dice."
GAME_WAITS = "The link’s game has not been started."
CHALLENGE_WAITS = "The link’s challenge has not been started. This is another game."
CHALLENGE_ENDED = "With another winning score, this game no longer counts as the challenge."


def waits_for(title: str) -> str:
    return f"The link is for a new game of {title}."


def ignored(setting: str, value: str) -> str:
    asked = f"?{setting}={isolated(value[:20])}"
    if setting == "variant":
        return f"Ignored {asked}: this version of the site has no such rule set."
    if setting == "opponent":
        return f"Ignored {asked}: this version of the site has no such player."
    if setting == "seats":
        return f"Ignored {asked}: it must list 1 to {MAX_PLAYERS} players that this site has."
    if setting == "first":
        return f"Ignored {asked}: there is no such seat. They are counted from 0."
    if setting == "beat":
        return f"Ignored {asked}: it must be three whole numbers."
    if setting == "target":
        return f"Ignored {asked}: it must be a number from 1 to {common.thousands(MAX_TARGET)}."
    return f"Ignored {asked}: it must be a whole number."


def result(match: Match, winner: int, computers: Sequence[str]) -> str:
    who, scores = name(match.seats, winner), common.scores(match.margin)
    title = " ".join(match.game.variant.title.split())
    if match.is_alone:
        won = f"{who} played {title} alone. {alone.result(match).rstrip('!')}."
    elif computers:
        won = f"{who} won {title}, {scores} (computer: {', '.join(computers)})."
    else:
        won = f"{who} won {title}, {scores}."
    if match.best_person is None:
        return won
    if match.best_person != winner:
        who, score = name(match.seats, match.best_person), match.game.scores[match.best_person]
        won = common.joined(won, f"{who} had {score}.")
    return common.joined(won, "Can you do better with the same dice?")


def too_long(url: str) -> str:
    """Empty unless it is. The limit is Discord's."""
    if len(url) <= 2000:
        return ""
    return f"At {common.thousands(len(url))} characters, this link is too long for some chats."


def copy_by_hand(text: str, url: str) -> str:
    return common.joined("Copy this:", text, url)


def to_beat(result: Result, is_alone: bool) -> str:
    return f"The result to beat is {_worded(result, is_alone)}."


def challenge(match: Match) -> str:
    """Both results, once a challenge has been played."""
    result = match.result
    if not (match.to_beat and result):
        return ""
    theirs, yours = (_worded(each, match.is_alone) for each in (match.to_beat, result))
    both = f"The challenge was {theirs}. Yours is {yours}."
    better = (result.score - result.rival) - (match.to_beat.score - match.to_beat.rival)
    if match.is_alone or not better:
        return both
    if better > 0:
        return common.joined(both, f"Your margin is better by {better}.")
    return common.joined(both, f"Your margin is worse by {-better}.")


def _worded(result: Result, is_alone: bool) -> str:
    if is_alone:
        turns = "1 turn" if result.rounds == 1 else f"{result.rounds} turns"
        return f"{result.score}, in {turns}"
    scores = f"{result.score} against {result.rival}"
    if result.rounds == 1:
        return f"{scores}, in 1 round"
    return f"{scores}, in {result.rounds} rounds"
