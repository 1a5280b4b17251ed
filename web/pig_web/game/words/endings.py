"""Words for how the game will end: above the table, in the status line and in the Rules sheet."""

from pig_core.endings import equal_turns, is_built_in, last_turn, rounds_of
from pig_core.game import Game
from pig_core.lookahead import has_target, last_turns, may_read_the_round
from pig_core.match import Match
from pig_core.rules import Variant, help_of
from pig_web.game.words import alone
from pig_web.game.words.common import name
from pig_web.language import joined, plural, said, tr


def goal(game: Game) -> str:
    """Word the goal above the table. {number} is left in, for the winning score or the round."""
    ending, count = game.variant.ending, rounds_of(game.variant.ending)
    if not ending and game.others:
        return tr("First to {number}")
    if has_target(game.variant):
        return tr("Playing to {number}")
    if not count:
        return tr("Round {number}")
    if game.round > count:
        return tr("Extra round ({number})")
    return tr("Round {number} of {count}", count=count)


def help(variant: Variant) -> str:
    """Describe a rule set, from the docstrings of its rule, hold, buttons and ending."""
    holding = tr(help_of(variant.on_hold)) if variant.on_hold else ""
    buttons = [
        f"{tr(label)}: {tr(help_of(rule))}" for label, rule in variant.buttons if help_of(rule)
    ]
    return joined(tr(variant.help), holding, *buttons, how_it_ends(variant))


def how_it_ends(variant: Variant) -> str:
    """Describe a rule set's ending, or say nothing if it has the usual one."""
    ending, count = variant.ending, rounds_of(variant.ending)
    if not ending:
        return ""
    if ending is last_turn:
        when = tr("Once someone reaches the winning score, everyone else has one last turn.")
    elif ending is equal_turns:
        when = tr("Once someone reaches the winning score, the round is played to its end.")
    elif count:
        when = plural("There is one round.", "There are {count} rounds.", count)
    else:
        when = tr(help_of(ending))
    return joined(when, tr("The highest score wins."))


def winning_score(game: Game) -> str:
    if not game.variant.ending and game.others:
        return tr("First to {target} wins.", target=game.target)
    return (
        tr("The winning score is {target}.", target=game.target) if has_target(game.variant) else ""
    )


def rules(game: Game) -> str:
    """Describe the game on the table, for the top of the Rules sheet."""
    ties = tr("The game can’t end while the lead is shared.") if game.variant.ending else ""
    return joined(help(game.variant), winning_score(game), ties if game.others else "")


def last_turn_of(match: Match) -> str:
    """Say that this is the player's last turn, if it is."""
    game = match.game
    if match.is_alone or not last_turns(game):
        return ""
    who, best = name(match.seats, game.player), max(game.others)
    lead = game.scores[game.player] - best
    before = match.end_of_latest_turn(game.player)
    standing = tr("{lead} ahead", lead=lead) if lead > 0 else tr("{best} to beat", best=best)
    if _lead_is_shared(game):
        return said(
            who,
            "Your last turn, unless the lead stays shared: {standing}.",
            "{who}’s last turn, unless the lead stays shared: {standing}.",
            standing=standing,
        )
    if not (game.variant.ending and is_built_in(game.variant.ending)):
        return said(
            who,
            "As the scores stand, this is your last turn: {standing}.",
            "As the scores stand, this is {who}’s last turn: {standing}.",
            standing=standing,
        )
    if before and last_turns(before.before):  # that was to be the last, until a tie
        return said(
            who,
            "Your extra turn, after the tie: {standing}.",
            "{who}’s extra turn, after the tie: {standing}.",
            standing=standing,
        )
    return said(
        who, "Your last turn: {standing}.", "{who}’s last turn: {standing}.", standing=standing
    )


def news(match: Match, before: Game | None = None) -> str:
    """Say what has changed about the end of the game since `before`, or else all that is so."""
    game, count = match.game, rounds_of(match.game.variant.ending)
    if count and (not before or before.round != game.round):
        if game.round > max(count, match.start.round):
            return tr("Extra round, as the lead was shared.")
        if game.round > count:  # it began under other rules, which may have had more rounds
            return tr("Extra round.")
        return tr("Round {number} of {count}", number=game.round, count=count) + "."
    to_play = [] if match.is_alone else last_turns(game)
    if not count and to_play and _lead_is_shared(game):
        if len(to_play) < len(match.seats):  # the words for each last turn explain the rest
            return ""
        return tr("The lead is shared, so play goes on.")
    were_told = before and to_play == last_turns(before)[1:]  # as the turn before this one began
    if not to_play or were_told:
        return ""
    if game.variant.ending is equal_turns:
        return tr("This round is the last.")
    if game.variant.ending is last_turn and len(to_play) == len(game.scores) - 1:
        seat = game.other_seats[-1]
        leader = has(name(match.seats, seat), game.scores[seat])
        return joined(leader, tr("Everyone else has one last turn."))
    return ""


def has(who: str, score: int) -> str:
    return said(who, "You have {score}.", "{who} has {score}.", score=score)


def where_it_stands(match: Match) -> str:
    """Word the line above the table: whose last turn it is, or the round if that matters."""
    game = match.game
    if match.is_alone:
        return alone.turn(match) if has_target(game.variant) else ""
    if last_turn_of(match) or not (has_target(game.variant) and may_read_the_round(game.variant)):
        return last_turn_of(match)
    return tr("Round {number}", number=game.round)


def _lead_is_shared(game: Game) -> bool:
    return game.scores.count(max(game.scores)) > 1
