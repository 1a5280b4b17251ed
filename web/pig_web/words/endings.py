"""How the game will end: above the table, in the status line and in the Rules sheet."""

from pig_core.endings import equal_turns, is_built_in, last_turn, rounds_of
from pig_core.game import Game
from pig_core.lookahead import has_target, last_turns, may_read_the_round
from pig_core.match import Match
from pig_core.rules import Variant, help_of
from pig_web.words import alone
from pig_web.words.common import joined, listed, name


def goal(game: Game) -> str:
    """Above the table. The winning score goes at the {}, or the round if there is none."""
    ending, count = game.variant.ending, rounds_of(game.variant.ending)
    if not ending and game.others:
        return "First to {}"
    if has_target(game.variant):
        return "Playing to {}"
    if not count:
        return "Round {}"
    if game.round > count:
        return "Extra round ({})"
    return f"Round {{}} of {count}"


def help(variant: Variant) -> str:
    """The rule's own words, the hold's, and then the ending's."""
    holding = help_of(variant.on_hold) if variant.on_hold else ""
    return joined(variant.help, holding, how_it_ends(variant))


def how_it_ends(variant: Variant) -> str:
    """Empty for the usual ending. index.html has these sentences too, for the prompt."""
    ending, count = variant.ending, rounds_of(variant.ending)
    if not ending:
        return ""
    if ending is last_turn:
        when = "Once someone reaches the winning score, everyone else has one last turn."
    elif ending is equal_turns:
        when = "Once someone reaches the winning score, the round is played to its end."
    elif count == 1:
        when = "There is one round."
    elif count:
        when = f"There are {count} rounds."
    else:
        when = help_of(ending)
    return joined(when, "The highest score wins.")


def winning_score(game: Game) -> str:
    if not game.variant.ending and game.others:
        return f"First to {game.target} wins."
    return f"The winning score is {game.target}." if has_target(game.variant) else ""


def rules(game: Game) -> str:
    """At the top of the Rules sheet."""
    said = joined(help(game.variant), winning_score(game))
    if not game.others:
        return said
    return (
        joined(said, "The game can’t end while the lead is shared.")
        if game.variant.ending
        else said
    )


def last_turn_of(match: Match) -> str:
    """Empty unless the player to move will not have another."""
    game = match.game
    if match.is_alone or not last_turns(game):
        return ""
    who, best = name(match.seats, game.player), max(game.others)
    lead = game.scores[game.player] - best
    if _lead_is_shared(game):
        return f"{who}’s last turn, unless the lead stays shared: {best} to beat."
    if game.variant.ending and is_built_in(game.variant.ending):
        before = match.end_of_latest_turn(game.player)
        if before and last_turns(before.before):  # that was to be the last, until a tie
            standing = f"{lead} ahead" if lead > 0 else f"{best} to beat"
            return f"{who}’s extra turn, after the tie: {standing}."
        if lead > 0:
            return f"{who}’s last turn, {lead} ahead."
        return f"{who}’s last turn: {best} to beat."
    if lead > 0:
        return f"As the scores stand, this is {who}’s last turn, {lead} ahead."
    return f"As the scores stand, this is {who}’s last turn: {best} to beat."


def news(match: Match, before: Game | None = None) -> str:
    """What has just become true as a turn begins. With no `before`, all that is true."""
    game, count = match.game, rounds_of(match.game.variant.ending)
    if count and (not before or before.round != game.round):
        if game.round > count:
            return "Extra round, as the lead was shared."
        return f"Round {game.round} of {count}."
    to_play = [] if match.is_alone else last_turns(game)
    if not count and to_play and _lead_is_shared(game):
        waiting = [name(match.seats, seat) for seat in game.other_seats if seat not in to_play]
        if not waiting:
            return "The lead is shared, so play goes on."
        return f"The lead is shared. {listed(waiting)} will play again only if it stays shared."
    were_told = before and to_play == last_turns(before)[1:]  # as the turn before this one began
    if not to_play or were_told:
        return ""
    if game.variant.ending is equal_turns:
        return "This round is the last."
    if game.variant.ending is last_turn and len(to_play) == len(game.scores) - 1:
        seat = game.other_seats[-1]
        leader = has(name(match.seats, seat), game.scores[seat])
        return joined(leader, "Everyone else has one last turn.")
    return ""


def has(who: str, score: int) -> str:
    return f"{who} has {score}."


def above_the_table(match: Match) -> str:
    """Whose last turn it is, or else the round, if that matters and is not shown already."""
    game = match.game
    if match.is_alone:
        return alone.turn(match) if has_target(game.variant) else ""
    if last_turn_of(match) or not (has_target(game.variant) and may_read_the_round(game.variant)):
        return last_turn_of(match)
    return f"Round {game.round}"


def _lead_is_shared(game: Game) -> bool:
    return game.scores.count(max(game.scores)) > 1
