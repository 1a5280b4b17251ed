"""Following a link, and sharing one."""

from pig_core.game import MAX_PLAYERS
from pig_core.lookahead import has_target
from pig_core.match import Match, Result
from pig_core.players import HUMAN, PERFECT
from pig_core.rules import MAX_TARGET, Variant
from pig_web.game.words import alone, common
from pig_web.game.words.common import isolated, name
from pig_web.language import joined, plural, said, thousands, tr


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


def result(match: Match, winner: int) -> str:
    """Word a finished game for sharing."""
    who, scores = _name_to_share(match, winner), common.scores(match.margin)
    title = " ".join(tr(match.game.variant.title).split())
    if match.is_alone:
        won = joined(tr("{who} played {title} alone.", who=who, title=title), alone.result(match))
    elif len(match.seats) == 2 and match.seats[1 - winner].player != HUMAN:
        won = said(
            who,
            "I beat {computer} at {title}, {scores}.",
            "{who} beat {computer} at {title}, {scores}.",
            title=title,
            scores=scores,
            computer=_name_to_share(match, 1 - winner),
        )
    else:
        won = tr("{who} won {title}, {scores}.", who=who, title=title, scores=scores)
    if match.best_person is None or match.has_changed_hands:
        return won
    if match.best_person != winner:
        who, score = name(match.seats, match.best_person), match.game.scores[match.best_person]
        won = joined(won, said(who, "I had {score}.", "{who} had {score}.", score=score))
    return joined(won, tr("Can you do better with the same dice?"))


def _name_to_share(match: Match, seat: int) -> str:
    if match.seats[seat].player == PERFECT and match.is_approximate:
        return common.approximate(name(match.seats, seat))
    return name(match.seats, seat)


def too_long(url: str) -> str:
    """Empty unless it is. The limit is Discord's."""
    if len(url) <= 2000:
        return ""
    return tr(
        "This link is too long for some chats: its length is {length}.", length=thousands(len(url))
    )


def copy_by_hand(text: str, url: str) -> str:
    return joined(tr("Copy this:"), text, url)


def to_beat(result: Result, is_alone: bool, variant: Variant | None = None) -> str:
    """Say what a challenge is. The rule set is left out while its text has not been run."""
    return tr("The result to beat is {result}.", result=_worded(result, is_alone, variant))


def still_to_beat(match: Match) -> str:
    """Say it in short, for as long as a challenge is being played."""
    if not match.to_beat or match.game.winner is not None:
        return ""
    result = _worded(match.to_beat, match.is_alone, match.game.variant)
    return tr("To beat: {result}.", result=result)


def challenge(match: Match) -> str:
    """Give both results and say which is better, once a challenge has been played."""
    theirs, yours = match.to_beat, match.result
    if not (theirs and yours):
        return ""
    both = tr(
        "The challenge was {theirs}. Yours is {yours}.",
        theirs=_worded(theirs, match.is_alone, match.game.variant),
        yours=_worded(yours, match.is_alone, match.game.variant),
    )
    return joined(both, _who_did_better(match, theirs, yours))


def _who_did_better(match: Match, theirs: Result, yours: Result) -> str:
    if match.is_alone and has_target(match.game.variant):
        better = theirs.rounds - yours.rounds
    else:
        better = (yours.score - yours.rival) - (theirs.score - theirs.rival)
    if better == 0:
        return tr("It is a tie.")
    if match.is_alone:
        return tr("You did better.") if better > 0 else tr("The challenger did better.")
    if better > 0:
        return tr("Your margin is better by {better}.", better=better)
    return tr("Your margin is worse by {better}.", better=-better)


def _worded(result: Result, is_alone: bool, variant: Variant | None) -> str:
    """Word a result. Alone, that is the turns to a winning score, or else the total."""
    if is_alone and variant and has_target(variant):
        return plural("{count} turn", "{count} turns", result.rounds)
    if is_alone and variant:
        return str(result.score)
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
