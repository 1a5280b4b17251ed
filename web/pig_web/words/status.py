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
from pig_core.rules import Faces, Variant
from pig_core.watched import Watcher
from pig_web.catalogue import plain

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
    rolled = f"{who} rolled {faces(before.variant, move.faces)}"
    if step.ends_turn:
        then = whose_turn(match) if after.winner is None else _win(match)
        return f"{rolled}{_cause(step, move.faces)} and {_change(match, step)}. {then}"
    added = after.turn_total - before.turn_total
    if added != sum(after.dice) or before.variant.labels:
        rolled += f", which costs {-added}" if added < 0 else f", worth {added or 'nothing'}"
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
    mine, theirs = _changes(step)
    if _is_swap(step):
        return "Swapped scores"
    if mine > 0:
        return f"Banked {mine}"
    if _is_wipe(step):
        return f"Wiped out: lost {total - mine}"
    if theirs > 0 and theirs == total - mine:
        return f"Gave away {theirs}"
    return f"Lost {total - mine}" if total - mine else "Lost the turn"


def is_loss(step: Step) -> bool:
    """Whether it is a roll that ended the turn with nothing gained."""
    return isinstance(step.move, Throw) and step.ends_turn and _changes(step)[0] <= 0


def boast(match: Match) -> str:
    game = match.game
    rivals = {plain(seat.player) for seat in match.seats} - {HUMAN}
    against = f" (computer: {', '.join(sorted(rivals))})" * bool(rivals)
    margin = f"{game.scores[game.player]} to {game.scores[game.opponent]}"
    won = f"{name(match, game.player)} won {' '.join(game.variant.title.split())}, {margin}"
    return f"{won}{against}. Can you do better with the same dice?"


def computer_beat_a_person(match: Match) -> bool:
    return match.to_move != HUMAN and any(seat.player == HUMAN for seat in match.seats)


def failed_move(match: Match, move: Move, error: Exception) -> str:
    variant = match.game.variant
    doing = f"a roll of {', '.join(map(str, move.faces))}" if isinstance(move, Throw) else "a hold"
    what = f"The rule {variant.id} failed on {doing}. Nothing changed."
    return failure(what, error, variant.rule)


def failure(what: str, error: Exception, function: Callable[..., object]) -> str:
    traceback.print_exception(error)  # for the console; it also loads the source into linecache
    mistake = explain(error, function)
    return plain(f"{what}\n{mistake.worded(''.join(linecache.getlines(mistake.file)))}")


def _win(match: Match) -> str:
    game = match.game
    margin = f"{game.scores[game.player]} to {game.scores[game.opponent]}"
    return f"{name(match, game.player)} wins, {margin}!"


def faces(variant: Variant, dice: Faces) -> str:
    *first, last = (isolated(variant.label(face)) for face in dice)
    if first:
        return f"{', '.join(first)} and {last}"
    return last if variant.labels else f"{'an' if dice[0] in (8, 11, 18) else 'a'} {last}"


def _cause(step: Step, rolled: Faces) -> str:
    """What besides these faces made a roll wipe the score, from what the rule looked at."""
    if not _is_wipe(step) or _is_swap(step):
        return ""
    game = step.before
    rule, why = Watcher(game.variant.judge), ""
    rule.ask(roll_in(game, rolled))
    if "memory" in rule.read and game.previous:
        why = " after this turn’s other rolls"
    elif "previous" in rule.read and game.previous:
        why = f" right after {faces(game.variant, game.previous)}"
    elif "turn_total" in rule.read:
        why = f" with {game.turn_total} this turn"
    return f"{why}, which wipes the score,"


def _change(match: Match, step: Step) -> str:
    """What a roll that ended the turn did to the scores."""
    game, (mine, theirs) = step.before, _changes(step)
    total, other = game.turn_total, name(match, game.opponent)
    if _is_swap(step):
        return f"{f'lost {total} and ' * bool(total)}swapped scores with {other}"
    if mine > 0 and mine + theirs == total and theirs < 0:
        return f"{f'banked {total} and ' * bool(total)}took {-theirs} from {other}"
    if theirs > 0 and mine <= 0 and theirs == total - mine:
        return f"gave {theirs} to {other}"
    banked = f"all {-mine} banked" if _is_wipe(step) else f"{-mine} of the banked score"
    lost = [str(total)] * bool(total) + [banked] * (mine < 0)
    said = f"banked {mine}" if mine > 0 else f"lost {', and '.join(lost) or 'the turn'}"
    return said + f"; {other} {'gained' if theirs > 0 else 'lost'} {abs(theirs)}" * bool(theirs)


def _changes(step: Step) -> tuple[int, int]:
    """To the banked scores of the roller and the opponent."""
    before, after = step.before, step.after
    mine, theirs = (after.scores[n] - before.scores[n] for n in (before.player, before.opponent))
    return mine, theirs


def _is_swap(step: Step) -> bool:
    game = step.before
    lead = game.scores[game.player] - game.scores[game.opponent]
    return bool(lead) and _changes(step) == (-lead, lead)


def _is_wipe(step: Step) -> bool:
    return _changes(step)[0] < 0 and not step.after.scores[step.before.player]
