"""Say what happened, from the states before and after. No rule set is known here."""

import linecache
import re
import traceback
from collections.abc import Callable
from unicodedata import bidirectional

from pig_core.check.mistakes import explain
from pig_core.game import Game, roll_in
from pig_core.match import Hold, Match, Move, NewTarget, Step, Throw
from pig_core.players import HUMAN
from pig_core.rules import Faces
from pig_core.watched import Watcher

SHELF = "It is kept under New game, in Earlier games."


def plain_name(match: Match, seat: int) -> str:
    if match.seats[seat].player == HUMAN:
        return match.seats[seat].name or f"Player {seat + 1}"
    alone = sum(other.player != HUMAN for other in match.seats) == 1
    return "Computer" if alone else f"Computer {seat + 1}"


def name(match: Match, seat: int) -> str:
    """For use in a sentence."""
    return isolated(plain_name(match, seat))


def isolated(text: str) -> str:
    """Someone's text, fenced off if it could change the direction of the words around it."""
    turning = "R", "AL", "AN", "RLO", "RLE", "LRO", "LRE", "RLI", "LRI", "FSI"
    if not any(bidirectional(letter) in turning for letter in text):
        return text
    return "\u2068" + re.sub(r"[\u2066-\u2069]", "", text) + "\u2069"


def opening(match: Match, why: str = "", by_default: bool = False) -> str:
    goal = f"{isolated(why)}, so first to" if why else "First to"
    said = f"{goal} {match.game.target} wins." + " That is the default." * by_default
    if len(match.seats) > 2 and any(seat.player != HUMAN for seat in match.seats):
        said += " Computers play against the leader, which is approximate."
    return f"{said} {whose_turn(match)}"


def welcome(match: Match, linked: str) -> str:
    return f"Welcome back. {position(match)}" + (linked and f" For {linked}, start a new game.")


def warning(match: Match) -> str:
    if match.game.winner is not None or not match.begun:
        return ""
    return f"Play replaces the game in progress ({scores(match.game)}). Cancel returns to it."


def scores(game: Game) -> str:
    return " to ".join(map(str, game.scores))


def narrate(match: Match, step: Step) -> str:
    before, after, move = step.before, step.after, step.move
    who, score = name(match, before.player), after.scores[before.player]
    if isinstance(move, NewTarget):
        return f"The winning score is now {after.target}."
    if isinstance(move, Hold):
        if after.winner is not None:
            return _win(match)
        banked = f"banked {before.turn_total}" if before.turn_total else "passed"
        has = f" and has {score}" * (0 < before.turn_total < score)
        return f"{who} {banked}{has}. {whose_turn(match)}"
    rolled = f"{who} rolled {_faces(move.faces)}"
    if step.ends_turn:
        return f"{rolled}{_cause(step, move.faces)} and lost {_loss(step)}. {whose_turn(match)}"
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
    return f"{scores(game)}. {whose_turn(match)}{at_stake}"


def last_turn(step: Step) -> str:
    """A few words under the score, which outlast the status line."""
    total = step.before.turn_total
    if isinstance(step.move, Hold):
        return f"Banked {total}" if total else "Passed"
    if _wiped(step):
        return f"Wiped out: lost {total + _wiped(step)}"
    return f"Lost {total}" if total else "Lost the turn"


def is_loss(step: Step) -> bool:
    """Whether it is a roll that ended the turn with nothing gained."""
    gained = step.after.scores[step.before.player] > step.before.scores[step.before.player]
    return isinstance(step.move, Throw) and step.ends_turn and not gained


def boast(match: Match) -> str:
    game = match.game
    rivals = {seat.player for seat in match.seats} - {HUMAN}
    against = f" (computer: {', '.join(sorted(rivals))})" * bool(rivals)
    margin = f"{game.scores[game.player]} to {game.scores[game.opponent]}"
    won = f"{name(match, game.player)} won {' '.join(game.variant.title.split())}, {margin}"
    return f"{won}{against}. Can you do better with the same dice?"


def computer_beat_a_person(match: Match) -> bool:
    return match.to_move != HUMAN and any(seat.player == HUMAN for seat in match.seats)


def percent(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else f"about {chance:.0%}"


def failed_move(match: Match, move: Move, error: Exception) -> str:
    variant = match.game.variant
    doing = f"a roll of {', '.join(map(str, move.faces))}" if isinstance(move, Throw) else "a hold"
    what = f"The rule {variant.id} failed on {doing}. Nothing changed."
    return failure(what, error, variant.rule)


def failure(what: str, error: Exception, function: Callable[..., object]) -> str:
    traceback.print_exception(error)  # for the console; it also loads the source into linecache
    mistake = explain(error, function)
    return f"{what}\n{mistake.worded(''.join(linecache.getlines(mistake.file)))}"


def _win(match: Match) -> str:
    game = match.game
    margin = f"{game.scores[game.player]} to {game.scores[game.opponent]}"
    return f"{name(match, game.player)} wins, {margin}!"


def _faces(dice: Faces) -> str:
    if len(dice) == 1:
        return f"{'an' if dice[0] in (8, 11, 18) else 'a'} {dice[0]}"
    return f"{', '.join(map(str, dice[:-1]))} and {dice[-1]}"


def _cause(step: Step, faces: Faces) -> str:
    """What besides these faces made a roll wipe the score, from what the rule looked at."""
    if not _wiped(step):
        return ""
    rule = Watcher(step.before.variant.judge)
    rule.ask(roll_in(step.before, faces))
    previous = step.before.previous
    after = f" right after {_faces(previous)}" if previous and "previous" in rule.read else ""
    return f"{after}, which wipes the score,"


def _wiped(step: Step) -> int:
    return step.before.scores[step.before.player] - step.after.scores[step.before.player]


def _loss(step: Step) -> str:
    total, banked = step.before.turn_total, _wiped(step)
    if banked:
        return f"{total}, and all {banked} banked" if total else f"all {banked} banked"
    return str(total or "the turn")
