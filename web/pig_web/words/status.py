"""The status line. It tells what happened from the states before and after, and knows no rule."""

from pig_core.endings import rounds_of
from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.match import Hold, Match, NewTarget, Step, Throw
from pig_core.players import PERFECT
from pig_core.rules import MAX_TARGET, WIPE
from pig_core.target import Parsed, Typed
from pig_web.words import alone, common, endings, links
from pig_web.words.common import isolated, joined, name

WELCOME_BACK = "Welcome back."
FROM_ANOTHER_TAB = "Updated from another tab."
RESTORED = "Restored."
REMATCH = "Rematch!"
WAITING_FOR_RULES = "Your game goes on as soon as its rules have been downloaded."


def opening(match: Match, typed: Parsed | None = None) -> str:
    """`typed` is the prompt's answer, if it was asked."""
    game = match.game
    typed = typed if has_target(game.variant) else None
    if match.is_alone and has_target(game.variant):
        said = [how_it_reads(typed) if typed else "", f"Reach {game.target} in the fewest turns."]
    elif game.variant.ending:
        said = [how_it_reads(typed) if typed else "", endings.winning_score(game)]
    else:
        said = [_goal(game.target, typed)]
    if typed and typed.target is None:
        said.append("That is the default.")
    if not (match.is_alone or rounds_of(game.variant.ending)):  # the first round is announced below
        said.append(endings.how_it_ends(game.variant))
    if len(match.seats) > 2 and any(seat.player == PERFECT for seat in match.seats):
        said.append("The strongest computer plays against its leading rival, which is approximate.")
    if match.to_beat:
        said.append(links.to_beat(match.to_beat, match.is_alone))
    return joined(*said, endings.news(match), whose_turn(match))


def _goal(target: int, typed: Parsed | None) -> str:
    kind, text = (typed.kind, isolated(typed.shown)) if typed else (Typed.NOTHING, "")
    if kind is Typed.NUMBER_AND_MORE:
        return f"“{text}” reads as {target}, so first to {target} wins."
    if kind is Typed.NO_NUMBER:
        return f"“{text}” does not start with a number, so first to {target} wins."
    if kind is Typed.TOO_LOW:
        return f"“{text}” is less than 1, so first to {target} wins."
    if kind is Typed.TOO_HIGH:
        return f"“{text}” is more than {common.thousands(MAX_TARGET)}, so first to {target} wins."
    return f"First to {target} wins."


def how_it_reads(typed: Parsed) -> str:
    """For a winning score that is typed during a game. Empty if it needs no explaining."""
    text = isolated(typed.shown)
    if typed.kind is Typed.NUMBER_AND_MORE:
        return f"“{text}” reads as {typed.target}."
    if typed.kind is Typed.NO_NUMBER:
        return f"“{text}” does not start with a number."
    if typed.kind is Typed.TOO_LOW:
        return f"“{text}” is less than 1."
    if typed.kind is Typed.TOO_HIGH:
        return f"“{text}” is more than {common.thousands(MAX_TARGET)}."
    return ""


def target_stays(game: Game) -> str:
    return f"The winning score stays {game.target}."


def target_already_reached(game: Game, wanted: int) -> str:
    if len(game.scores) == 2:
        return f"The winning score stays {game.target}: {wanted} is not above both scores."
    return f"The winning score stays {game.target}: {wanted} is not above every score."


def whose_turn(match: Match) -> str:
    if match.is_for_a_class:
        return "" if match.game.previous else alone.STAND_UP
    if match.is_alone:
        return "" if rounds_of(match.game.variant.ending) else f"{alone.turn(match)}."
    return endings.last_turn_of(match) or f"{name(match.seats, match.game.player)}’s turn."


def position(match: Match) -> str:
    game = match.game
    if game.winner is not None and match.is_alone:
        return _win(match, 0)
    if game.winner is not None:
        return f"{name(match.seats, game.winner)} has won."
    said = [
        "" if match.is_alone else f"{common.scores(game.scores)}.",
        endings.news(match),
        whose_turn(match),
    ]
    if game.turn_total:
        said.append(alone.pot(game.turn_total) if match.is_for_a_class else _current(game))
    return joined(*said)


def narrate(match: Match, step: Step) -> str:
    if isinstance(step.move, NewTarget):
        return f"The winning score is now {step.after.target}."
    who, winner = name(match.seats, step.before.player), step.after.winner
    for_a_class = alone.for_a_class(step) if match.is_for_a_class else ""
    if not step.ends_turn and isinstance(step.move, Throw):
        return for_a_class or _roll(who, step, step.move)
    if winner is None and match.is_for_a_class:
        then = alone.next_round(match)
    elif winner is None:
        then = joined(endings.news(match, step.before), whose_turn(match))
    else:
        then = _win(match, winner)
    if for_a_class:
        return joined(for_a_class, then)
    if isinstance(step.move, Hold):
        if winner == step.before.player and not _other_scores(match, step):
            return then
        return joined(_held(who, step, then), *_other_scores(match, step), then)
    return joined(_last_roll(match, step, step.move), then)


def _current(game: Game) -> str:
    return f"Current: {game.turn_total}."


def _win(match: Match, winner: int) -> str:
    if match.is_alone:
        return alone.ADD_UP if match.is_for_a_class else alone.result(match)
    who, (score, best_other) = name(match.seats, winner), match.margin
    if score <= best_other:  # one roll took both to the winning score
        return f"{who} wins with {score}!"
    return f"{who} wins, {common.scores(match.margin)}!"


def _held(who: str, step: Step, then: str) -> str:
    """`then` is what will be said next, which need not be said twice."""
    player = step.before.player
    gain, score = step.gain(player), step.after.scores[player]
    if gain < 0:
        return f"{who} held and lost {-gain} of the banked score."
    if gain == 0 and step.before.turn_total:
        return f"{who} held {step.before.turn_total} and banked nothing."
    if gain == 0:
        return f"{who} passed."
    if gain == score or endings.has(who, score) in then:
        return f"{who} banked {gain}."
    return f"{who} banked {gain} and has {score}."


def _roll(who: str, step: Step, move: Throw) -> str:
    """A roll after which the turn goes on."""
    variant, after = step.before.variant, step.after
    dice, added = common.dice(variant, move.faces), after.turn_total - step.before.turn_total
    if added == sum(move.faces) and not variant.labels:
        rolled = f"{who} rolled {dice}."
    elif added > 0:
        rolled = f"{who} rolled {dice}, worth {added}."
    elif added < 0:
        rolled = f"{who} rolled {dice}, which costs {-added}."
    else:
        rolled = f"{who} rolled {dice}, worth nothing."
    if after.must_roll:
        return joined(rolled, _current(after), "Must roll again!")
    return joined(rolled, _current(after))


def _last_roll(match: Match, step: Step, move: Throw) -> str:
    """A roll that ended the turn, and what it did to everyone's score."""
    game = step.before
    who, dice = name(match.seats, game.player), common.dice(game.variant, move.faces)
    if move.faces == game.previous:
        dice = f"{dice} again"
    total, gain = game.turn_total, step.gain(game.player)
    if gain > 0:
        own = f"{who} rolled {dice} and banked {gain}."
    elif not step.is_losing_roll:
        own = f"{who} rolled {dice}, which ends the turn with nothing to gain."
    elif gain == 0 and total and step.outcome == WIPE:
        own = f"{who} rolled {dice} and lost {total}. There was no banked score to lose."
    elif gain == 0 and total:
        own = f"{who} rolled {dice} and lost {total}."
    elif gain == 0:
        own = f"{who} rolled {dice} and lost the turn."
    elif step.after.scores[game.player] == 0 and total:
        own = f"{who} rolled {dice} and lost {total}, and all {-gain} banked."
    elif step.after.scores[game.player] == 0:
        own = f"{who} rolled {dice} and lost all {-gain} banked."
    elif total:
        own = f"{who} rolled {dice} and lost {total}, and {-gain} of the banked score."
    else:
        own = f"{who} rolled {dice} and lost {-gain} of the banked score."

    others = _other_scores(match, step)
    other, their_gain = name(match.seats, game.opponent), step.gain(game.opponent)
    if len(others) == 1 and gain + their_gain == total:  # the points only changed hands
        if their_gain < 0 and total:
            return f"{who} rolled {dice}, banked {total} and took {-their_gain} from {other}."
        if their_gain < 0:
            return f"{who} rolled {dice} and took {-their_gain} from {other}."
        if their_gain > 0 and gain <= 0:
            return f"{who} rolled {dice} and gave {their_gain} to {other}."
    return joined(own, *others)


def _other_scores(match: Match, step: Step) -> list[str]:
    said = []
    for seat in range(len(match.seats)):
        who, gain = name(match.seats, seat), step.gain(seat)
        if seat != step.before.player and gain > 0:
            said.append(f"{who} gained {gain}.")
        elif seat != step.before.player and gain < 0:
            said.append(f"{who} lost {-gain}.")
    return said
