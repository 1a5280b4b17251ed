"""Call a rule, a hold, an ending or a strategy that someone wrote, and check its answer.

A wrong kind of answer raises RuleError, with advice for a beginner. Any error leaves here with a
note of whose function it came from, and of what that was called with. check/mistakes.py then turns
it into a message.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any, TypeVar

from pig_core import require
from pig_core.dice import MAX_DICE, middle
from pig_core.endings import Board, is_built_in
from pig_core.require import RuleError, Unlocated
from pig_core.rules import HOLD, Add, EndTurn, Move, Outcome, Position, Roll, Variant, add, end_turn

T = TypeVar("T")
_OUTCOMES: tuple[type[Outcome], ...] = Add, EndTurn


def ask_rule(variant: Variant, roll: Roll, button: str = "") -> Outcome:
    """Return what the rule says of this roll, or what the button with this label says."""
    return call_and_check(variant.rule_for(button), roll, _OUTCOMES, _what_a_rule_returns)


def ask_hold(variant: Variant, position: Position) -> EndTurn:
    """Return what the rule set's own `on_hold` says of this hold."""
    return call_and_check(variant.on_hold, position, (EndTurn,), _what_a_hold_returns)


def ask_ending(variant: Variant, board: Board) -> bool:
    """Return whether the rule set's ending says that the game is over."""
    return call_and_check(variant.ending, board, (bool,), _what_an_ending_returns)


def ask_strategy(strategy: Callable[[Position], object], position: Position) -> Move:
    """Return the move that a strategy's answer stands for in this position."""
    try:
        answer = strategy(position)
        if move := _as_a_move(answer, position):
            return move
        raise _wrong_answer(answer, _what_a_strategy_returns(answer, position), strategy, position)
    except BaseException as error:
        blame(error, strategy, position)
        raise


def _as_a_move(answer: object, position: Position) -> Move | None:
    """Read True, False, a number of dice or a button's label. Return None for any other answer."""
    if answer is True:
        return Move(middle(position.dice))
    if answer is False:
        return HOLD
    if isinstance(answer, int):
        return next((Move(count) for count in position.dice if answer == count), None)
    if isinstance(answer, str) and answer in position.variant.button_labels and position.turn_total:
        return Move(middle(position.dice), answer)
    return None


def call_and_check(
    function: Any, seen: Any, right_types: tuple[type[T], ...], what_is_wrong: Callable[[Any], str]
) -> T:
    """Return `function(seen)`, or raise RuleError if that is not of one of the right types."""
    try:
        answer: T = function(seen)
        if not isinstance(answer, right_types):
            raise _wrong_answer(answer, what_is_wrong(answer), function, seen)
        if isinstance(answer, EndTurn) and answer.others is not None:
            require.one_score_each(answer.others, seen.others)
        return answer
    except BaseException as error:
        blame(error, function, seen)
        raise


def _wrong_answer(answer: object, what: str, function: Any, seen: object) -> RuleError:
    """Return the error for a function that has given this wrong answer."""
    if answer is None:
        return Unlocated(what)
    wrong = RuleError(what)
    # The function has returned already. To find the line, `explain` must run it again.
    vars(wrong)["again"] = partial(function, seen)
    return wrong


def blame(error: BaseException, function: object, seen: Roll | Position | Board | None) -> None:
    """Note on an error whose function caused it, and what that function was called with."""
    vars(error).update(function=function, argument=type(seen).__name__.lower())
    if seen:
        error.add_note(f"with {_describe(seen)}")


def _describe(seen: Roll | Position | Board) -> str:
    """List the fields of what a function was given. A roll's rarer ones show only if in use."""
    if isinstance(seen, Board):
        return repr(seen)
    if isinstance(seen, Position):
        return ", ".join(f"{name}={value}" for name, value in vars(seen).items())
    parts = [str(seen)]
    for field in fields(seen)[3:]:
        value = getattr(seen, field.name)
        if value != field.default and (field.name != "others" or len(seen.others) > 1):
            parts.append(f"roll.{field.name}={value}")
    return ", ".join(parts)


def _what_a_rule_returns(given: object) -> str:
    if given is None:
        return "it returned nothing: is a `return` missing?"
    if isinstance(given, str) and given.strip().upper() in ("BUST", "WIPE"):
        return f"it returned the text {given!r}: write {given.strip().upper()} with no quotes"
    if callable(given) and is_built_in(given):
        return "it returned an ending, which goes in @variant, as in ending=last_turn"
    if given in (add, end_turn):
        return "it returned a function: call it, as in add(5) or end_turn()"
    what = f"it returned {given!r}, but must return add(points), BUST or WIPE"
    if type(given) is int and given:
        return f"{what}. Put add( ) around the points, as in return add(sum(roll.faces))"
    return what


def _what_a_hold_returns(given: object) -> str:
    banking = "return end_turn(position.score + position.turn_total)"
    if given is None:
        return f"it returned nothing. To bank as usual, {banking}"
    return f"it returned {given!r}, but a hold ends the turn. To bank as usual, {banking}"


def _what_an_ending_returns(given: object) -> str:
    if given is None:
        return "it returned nothing: return False when the game goes on"
    return f"it returned {given!r}, but must return True when the game is over, or else False"


def _what_a_strategy_returns(given: object, position: Position) -> str:
    if callable(given):
        return (
            "it returned a function, but must decide for itself: take one argument, position,"
            " and write, for example, return position.turn_total < 20"
        )
    what, labels = f"it returned {given!r}, but", position.variant.button_labels
    if isinstance(given, str) and given in labels:
        return f"{what} that button is offered only while position.turn_total is above 0"
    what += " must return True to roll or False to hold"
    if len(position.dice) > 1:
        what += f", or one of the numbers in position.dice, which here is {position.dice}"
    elif isinstance(given, int) and 1 <= given <= MAX_DICE:
        what += f". For that many dice, first test whether {given} in position.dice"
    if labels:
        what += f", or a button's label: {' or '.join(map(repr, labels))}"
    elif isinstance(given, str):
        what += ". For a button, first test position.variant.id, as this rule set has none"
    return what
