"""Call someone's rule, hold, ending or strategy, and insist on the right kind of answer.

An error leaves with a note of whose it is, and of what that function was called with.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any

from pig_core.endings import Board, is_built_in
from pig_core.require import RuleError, Unlocated
from pig_core.rules import Add, EndTurn, Outcome, Position, Roll, Variant, add, end_turn


def ask_rule(variant: Variant, roll: Roll) -> Outcome:
    try:
        outcome: object = variant.rule(roll)
        if not isinstance(outcome, (Add, EndTurn)):
            raise _wrong(_what_a_rule_returns(outcome), outcome, variant.rule, roll)
        if isinstance(outcome, EndTurn) and outcome.others is not None:
            _require_one_each(outcome.others, roll.others)
        return outcome
    except BaseException as error:
        blame(error, variant.rule, "roll", in_full(roll))
        raise


def ask_hold(variant: Variant, position: Position) -> EndTurn:
    assert variant.on_hold
    try:
        outcome: object = variant.on_hold(position)
        if not isinstance(outcome, EndTurn):
            raise _wrong(_what_a_hold_returns(outcome), outcome, variant.on_hold, position)
        if outcome.others is not None:
            _require_one_each(outcome.others, position.others)
        return outcome
    except BaseException as error:
        blame(error, variant.on_hold, "position", in_full(position))
        raise


def ask_ending(variant: Variant, board: Board) -> bool:
    assert variant.ending
    try:
        answer: object = variant.ending(board)
        if not isinstance(answer, bool):
            raise _wrong(_what_an_ending_returns(answer), answer, variant.ending, board)
        return answer
    except BaseException as error:
        blame(error, variant.ending, "board", repr(board))
        raise


def ask_strategy(player: Callable[[Position], bool], position: Position) -> bool:
    try:
        answer: object = player(position)
        if not isinstance(answer, bool):
            raise _wrong(_what_a_strategy_returns(answer), answer, player, position)
        return answer
    except BaseException as error:
        blame(error, player, "position", in_full(position))
        raise


def blame(error: BaseException, function: Callable[..., object], argument: str, case: str) -> None:
    vars(error).update(function=function, argument=argument)
    error.add_note(f"with {case}")


def in_full(seen: Roll | Position) -> str:
    """For a message. Of a roll's later fields, those that are at their defaults are left out."""
    if isinstance(seen, Position):
        return ", ".join(f"{name}={value}" for name, value in vars(seen).items())
    parts = [str(seen)]
    for field in fields(seen)[3:]:
        value = getattr(seen, field.name, field.default)
        if value != field.default and (field.name != "others" or len(seen.others) > 1):
            parts.append(f"roll.{field.name}={value}")
    return ", ".join(parts)


def _require_one_each(given: tuple[int, ...], others: tuple[int, ...]) -> None:
    if others and len(given) != len(others):  # alone, what is done to others is ignored
        wanted = f"one score for each other player, which here is {len(others)}"
        raise RuleError(f"others= needs {wanted}, but was given {list(given)}")


def _wrong(what: str, answer: object, function: Callable[[Any], object], seen: object) -> RuleError:
    """The function has already returned, so to find the line, `explain` must watch it again."""
    if answer is None:
        return Unlocated(what)
    error = RuleError(what)
    vars(error)["again"] = partial(function, seen)
    return error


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


def _what_a_strategy_returns(given: object) -> str:
    if callable(given):
        return (
            "it returned a function, but must decide for itself: take one argument, position,"
            " and write, for example, return position.turn_total < 20"
        )
    return f"it returned {given!r}, but must return True to roll or False to hold"
