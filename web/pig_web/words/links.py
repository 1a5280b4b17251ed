"""Following a link, and sharing one."""

from collections.abc import Sequence

from pig_core.game import MAX_PLAYERS
from pig_core.match import Match, Result
from pig_core.rules import MAX_TARGET
from pig_web.language import joined, listed, plural, said, thousands, tr
from pig_web.words import alone, common
from pig_web.words.common import isolated, name


def ignored(setting: str, value: str) -> str:
    asked = "?" + setting + "=" + isolated(value[:20])
    if setting == "variant":
        return tr("Ignored {asked}: this version of the site has no such rule set.", asked=asked)
    if setting == "opponent":
        return tr("Ignored {asked}: this version of the site has no such player.", asked=asked)
    if setting == "seats":
        return tr(
            "Ignored {asked}: it must list 1 to {most} players that this site has.",
            asked=asked,
            most=MAX_PLAYERS,
        )
    if setting == "first":
        return tr("Ignored {asked}: there is no such seat. They are counted from 0.", asked=asked)
    if setting == "beat":
        return tr("Ignored {asked}: it must be three whole numbers.", asked=asked)
    if setting == "target":
        return tr(
            "Ignored {asked}: it must be a number from 1 to {highest}.",
            asked=asked,
            highest=thousands(MAX_TARGET),
        )
    return tr("Ignored {asked}: it must be a whole number.", asked=asked)


def result(match: Match, winner: int, computers: Sequence[str]) -> str:
    who, scores = name(match.seats, winner), common.scores(match.margin)
    title = " ".join(tr(match.game.variant.title).split())
    if match.is_alone:
        won = joined(tr("{who} played {title} alone.", who=who, title=title), alone.result(match))
    elif computers:
        won = said(
            who,
            "I won {title}, {scores} (computer: {levels}).",
            "{who} won {title}, {scores} (computer: {levels}).",
            title=title,
            scores=scores,
            levels=listed(computers),
        )
    else:
        won = tr("{who} won {title}, {scores}.", who=who, title=title, scores=scores)
    if match.best_person is None or match.has_changed_hands:
        return won
    if match.best_person != winner:
        who, score = name(match.seats, match.best_person), match.game.scores[match.best_person]
        won = joined(won, said(who, "I had {score}.", "{who} had {score}.", score=score))
    return joined(won, tr("Can you do better with the same dice?"))


def too_long(url: str) -> str:
    """Empty unless it is. The limit is Discord's."""
    if len(url) <= 2000:
        return ""
    return tr(
        "This link is too long for some chats: its length is {length}.", length=thousands(len(url))
    )


def copy_by_hand(text: str, url: str) -> str:
    return joined(tr("Copy this:"), text, url)


def to_beat(result: Result, is_alone: bool) -> str:
    return tr("The result to beat is {result}.", result=_worded(result, is_alone))


def challenge(match: Match) -> str:
    """Both results, once a challenge has been played."""
    result = match.result
    if not (match.to_beat and result):
        return ""
    theirs, yours = (_worded(each, match.is_alone) for each in (match.to_beat, result))
    both = tr("The challenge was {theirs}. Yours is {yours}.", theirs=theirs, yours=yours)
    better = (result.score - result.rival) - (match.to_beat.score - match.to_beat.rival)
    if match.is_alone or not better:
        return both
    if better > 0:
        return joined(both, tr("Your margin is better by {better}.", better=better))
    return joined(both, tr("Your margin is worse by {better}.", better=-better))


def _worded(result: Result, is_alone: bool) -> str:
    if is_alone:
        return plural(
            "{score}, in {count} turn",
            "{score}, in {count} turns",
            result.rounds,
            score=result.score,
        )
    scores = common.against(result.score, result.rival)
    return plural(
        "{scores}, in {count} round", "{scores}, in {count} rounds", result.rounds, scores=scores
    )
