"""The words for a challenge."""

from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_core.rules import Variant
from pig_web.challenge.result import Result
from pig_web.game.words import common
from pig_web.language import joined, plural, said, tr


def to_beat(result: Result, is_alone: bool, variant: Variant | None = None) -> str:
    """Say what a challenge is. The rule set is left out while it is not known."""
    return tr("The result to beat is {result}.", result=_worded(result, is_alone, variant))


def still_to_beat(match: Match, result: Result) -> str:
    """Say it in short, for above the table."""
    return tr("To beat: {result}.", result=_worded(result, match.is_alone, match.game.variant))


def dare(match: Match, seat: int) -> str:
    """Word the end of a shared result, which dares a friend to do better than this seat."""
    score = ""
    if seat != match.game.winner:
        who = common.name(match.seats, seat)
        score = said(who, "I had {score}.", "{who} had {score}.", score=match.game.scores[seat])
    return joined(score, tr("Can you do better with the same dice?"))


def comparison(match: Match, theirs: Result, yours: Result) -> str:
    """Give both results and say which is better, once a challenge has been played."""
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
