"""Say what happened, from the states before and after. No rule set is known here."""

import linecache
import traceback
from collections.abc import Callable

from pig_core.check.mistakes import explain
from pig_core.game import Game
from pig_core.match import Hold, Match, Move, NewTarget, Step, Throw
from pig_core.players import HUMAN
from pig_core.rules import Variant

SHELF = "It is kept under New game, in Earlier games."


def name(match: Match, player: int) -> str:
    if player == 1 and match.opponent != HUMAN:
        return "Computer"
    return match.names[player] or f"Player {player + 1}"


def opening(match: Match, why: str) -> str:
    goal = f"{why}, so first to" if why else "First to"
    return f"{goal} {match.game.target} wins. {whose_turn(match)}"


def welcome(match: Match, linked: Variant | None) -> str:
    if linked and linked is not match.game.variant:
        return f"{welcome(match, None)} For {linked.title}, start a new game."
    return f"Welcome back. {position(match)}"


def warning(match: Match) -> str:
    if match.game.winner is not None or not match.begun:
        return ""
    return f"Play replaces the game in progress ({scores(match.game)}). Cancel returns to it."


def scores(game: Game) -> str:
    return " to ".join(map(str, game.scores))


def failed_move(match: Match, move: Move, error: Exception) -> str:
    variant = match.game.variant
    doing = f"a roll of {', '.join(map(str, move.faces))}" if isinstance(move, Throw) else "a hold"
    what = f"The rule {variant.id} failed on {doing}. Nothing changed."
    return failure(what, error, variant.rule)


def failure(what: str, error: Exception, function: Callable[..., object]) -> str:
    traceback.print_exception(error)  # for the console; it also loads the source into linecache
    mistake = explain(error, function)
    source = linecache.getlines(mistake.file, function.__globals__)
    return f"{what}\n{mistake.worded(''.join(source))}"


def narrate(match: Match, step: Step) -> str:
    before, after = step.before, step.after
    who = name(match, before.player)
    score = after.scores[before.player]
    if after.winner is not None:
        return f"{who} wins, {score} to {after.scores[1 - after.player]}!"
    if isinstance(step.move, Hold):
        banked = f"banked {before.turn_total} for {score}" if before.turn_total else "passed"
        return f"{who} {banked}. {whose_turn(match)}"
    if isinstance(step.move, NewTarget):
        return f"The winning score is now {after.target}."
    rolled = f"{who} rolled {_faces(after.dice)}"
    if step.ends_turn:
        return f"{rolled} and lost {_loss(step)}. {whose_turn(match)}"
    added = after.turn_total - before.turn_total
    if added != sum(after.dice):
        rolled += f", worth {added}"
    return f"{rolled}. Current: {after.turn_total}." + " Must roll again!" * after.must_roll


def whose_turn(match: Match) -> str:
    return f"{name(match, match.game.player)}’s turn."


def position(match: Match) -> str:
    game = match.game
    if game.winner is not None:
        return f"{name(match, game.winner)} has won."
    at_stake = f" Current: {game.turn_total}." if game.turn_total else ""
    return f"{game.scores[0]} to {game.scores[1]}. {whose_turn(match)}{at_stake}"


def last_turn(step: Step) -> str:
    """A few words under the score, which outlast the status line."""
    total = step.before.turn_total
    if isinstance(step.move, Hold):
        return f"Banked {total}" if total else "Passed"
    if _wiped(step):
        return f"Wiped out: lost {total + _wiped(step)}"
    return f"Lost {total}" if total else "Lost the turn"


def percent(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else f"about {chance:.0%}"


def _faces(dice: tuple[int, ...]) -> str:
    if len(dice) == 1:
        return f"{'an' if dice[0] in (8, 11, 18) else 'a'} {dice[0]}"
    return f"{', '.join(map(str, dice[:-1]))} and {dice[-1]}"


def _wiped(step: Step) -> int:
    return step.before.scores[step.before.player] - step.after.scores[step.before.player]


def _loss(step: Step) -> str:
    total, banked = step.before.turn_total, _wiped(step)
    if banked:
        return f"{total}, and all {banked} banked" if total else f"all {banked} banked"
    return str(total or "the turn")
