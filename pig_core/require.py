"""Check the values that someone passes to `@variant`, `add` and `end_turn`.

Each function is named to be read with the module's name, as in `require.title(given)`. It raises an
error if the value is wrong, in words that tell a beginner what to write.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pig_core.dice import MAX_DICE
from pig_core.endings import is_built_in, rounds, rounds_of

if TYPE_CHECKING:
    from pig_core.rules import Variant

_MAX_WEIGHT = 1_000_000
_MAX_LABEL, _MAX_SAY = 32, 200  # characters
_MAX_BUTTONS = 3
_GUESSES = {  # keywords that people try, and what to write in their place
    "rounds": "ending=rounds({})",
    "turns": "ending=rounds({})",
    "last_turn": "ending=last_turn",
    "equal_turns": "ending=equal_turns",
    "hold": "on_hold=",
    "button": 'buttons={{"Its label": its_function}}',
}


class RuleError(Exception):
    """A mistake in a rule set or a strategy, worded for the person who wrote it."""


class Unlocated(RuleError):
    """A mistake that belongs to a whole function and to no one line, such as a missing return."""


def whole(needed_by: str, value: object) -> int:
    """Return the value if it is a whole number. `needed_by` names its user, for the message."""
    if type(value) is int:  # first, since the solver can come here millions of times
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return value + 0  # a plain int, even from an enum; a ScoreArray stays as it is
    hint = " (divide with // to get one)" if isinstance(value, float) else ""
    if isinstance(value, tuple | list):
        hint = " (add the dice up with sum(roll.faces))"
    raise RuleError(f"{needed_by} needs a whole number{hint}, not {value!r}")


def short_text(say: object) -> str:
    if not isinstance(say, str):
        raise RuleError(f'say= needs text, as in "Bump!" or f"Up to {{roll.score}}", not {say!r}')
    if len(say) > _MAX_SAY:
        raise RuleError(f"say= takes up to {_MAX_SAY} characters, and this has {len(say)}")
    return say


def between(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")


def dice_counts(given: object) -> tuple[int, ...]:
    """Return the numbers of dice that a `dice=` allows, the lowest first."""
    if not isinstance(given, range | list | tuple | set):
        between("dice", given, 1, MAX_DICE)
        return (whole("dice=", given),)
    if not given:
        raise ValueError(f"dice= needs at least one number to choose from, and {given!r} has none")
    for count in given:
        between("each number of dice", count, 1, MAX_DICE)
    return tuple(sorted(set(given)))


def one_way_to_set_the_others(opponent_score: object, others: object) -> None:
    if isinstance(opponent_score, tuple | list):
        raise RuleError("to set all the other scores, write end_turn(score, others=[...])")
    if others is not None and opponent_score is not None:
        raise RuleError("end_turn() takes opponent_score or others, but not both")
    if others is not None and not isinstance(others, Iterable):
        raise RuleError(f"others= needs a list with a score for each other player, not {others!r}")


def one_score_each(given: tuple[int, ...], others: tuple[int, ...]) -> None:
    if others and len(given) != len(others):  # alone, what is done to others is ignored
        wanted = f"one score for each other player, which here is {len(others)}"
        raise RuleError(f"others= needs {wanted}, but was given {list(given)}")


def title(given: object) -> None:
    if not isinstance(given, str) or not given.strip():
        raise RuleError('@variant needs a title in quotes, as in @variant("My Pig")')


def known_keywords(given: Mapping[str, object], known: Sequence[str]) -> None:
    for keyword, value in given.items():
        if keyword in _GUESSES:
            raise RuleError(f"@variant has no {keyword}=: write {_GUESSES[keyword].format(value)}")
        if keyword not in known:
            others = ", ".join(known)
            raise RuleError(f"@variant has no {keyword}=. It takes a title, then {others}")


def free_id(taken_by: "Variant | None") -> None:
    """Refuse a rule set's id if another rule set has taken it."""
    if taken_by:
        line = taken_by.rule.__code__.co_firstlineno
        raise RuleError(f"the id {taken_by.id} is already used on line {line}: rename one")


def no_function(*numbers: Any) -> None:
    """Refuse a function in the place of a number, as in `@variant("Mine", last_turn)`."""
    for given in (each for each in numbers if callable(each)):
        if count := rounds_of(given):
            raise RuleError(f"write ending=rounds({count})")
        keyword = "ending" if is_built_in(given) else "on_hold"
        raise RuleError(f"write {keyword}={given.__name__}")


def functions(on_hold: object, ending: object) -> None:
    """Refuse an `on_hold=` or an `ending=` that is not the right kind of function."""
    for keyword, given in ("on_hold", on_hold), ("ending", ending):
        if isinstance(given, str):
            count = re.search(r"\d+", given) if keyword == "ending" else None
            given = f"rounds({count[0]})" if count else "_".join(given.split())
            raise RuleError(f"{keyword}= needs a function: write {keyword}={given} with no quotes")
    if on_hold is not None and not callable(on_hold):
        raise RuleError(f"on_hold= needs a function's name, not {on_hold!r}")
    if on_hold is rounds or (callable(on_hold) and is_built_in(on_hold)):
        raise RuleError("that is an ending, so write ending= in place of on_hold=")
    if ending is rounds or type(ending) is int:
        raise RuleError(f"write ending=rounds({5 if ending is rounds else ending})")
    if ending is not None and not callable(ending):
        choices = "last_turn, equal_turns, rounds(5) or a function of your own"
        raise RuleError(f"ending= needs {choices}, not {ending!r}")


def buttons(given: Any) -> tuple[tuple[str, Any], ...]:
    """Return each button's label and function. They may be given as a dict, or as such pairs."""
    pairs = tuple(given.items()) if isinstance(given, Mapping) else given or ()
    if type(pairs) is not tuple or not all(type(pair) is tuple for pair in pairs):
        raise RuleError('buttons= needs labels and functions, as in buttons={"Gamble": gamble}')
    if len(pairs) > _MAX_BUTTONS:
        raise RuleError(f"there is room for {_MAX_BUTTONS} buttons, and this has {len(pairs)}")
    for label, function in pairs:
        _label(label)
        if not callable(function):
            how = "write a function's name there, with no quotes or brackets"
            raise RuleError(f"the button {label!r} has {function!r}, which is no function: {how}")
    # As for a rule, a cache's lookups would read every field of every roll.
    return tuple((label, f.__wrapped__ if hasattr(f, "cache_info") else f) for label, f in pairs)


def weights(given: object, sides: int) -> tuple[int, ...] | None:
    each = _one_for_each_side("weights", given, sides)
    for weight in each or ():
        between("each weight", weight, 1, _MAX_WEIGHT)
    return each


def labels(given: object, sides: int) -> tuple[str, ...] | None:
    each = _one_for_each_side("labels", given, sides)
    for label in each or ():
        _label(label)
    return each


def _label(given: object) -> None:
    if not (isinstance(given, str) and given.strip() and len(given) <= _MAX_LABEL):
        raise ValueError(f"each label must be text of 1 to {_MAX_LABEL} characters, not {given!r}")


def _one_for_each_side(name: str, given: object, sides: int) -> tuple[Any, ...] | None:
    if given is None:
        return None
    if not isinstance(given, tuple | list) or len(given) != sides:
        raise ValueError(f"{name} must list one for each of {sides} sides, not {given!r}")
    return tuple(given)
