"""Turn an error in someone's Python into a message that says where, what, and for which input.

This file imports nothing from pig_core, so the build can use it when pig_core fails to import.
"""

import builtins
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from types import FrameType
from typing import Any, NamedTuple
from unicodedata import normalize

# A mistake surfaces in these files, but is made by whoever called them.
_ENGINE = re.compile(
    r"(__init__|asking|dice|endings|game|lookahead|match|moves|players|recorder|require|rules)\.py"
    r"|target\.py|(check|odds|solver)/.*"
)
NO_RANDOM = (
    "a rule can't use random, the clock or a memory of its own, or else saves could"
    " not be replayed nor the game solved."
    " For loaded dice, give @variant weights=(1, 1, 1, 1, 1, 3)"
)
NO_MEMORY = (
    "a strategy can't use random, unless it is in a fork whose file has `import random`. Nor can it"
    " use the clock, or remember anything between calls. This turn's rolls are counted in"
    " position.rolls, and the last one is position.previous"
)
A_POSITION_HAS = "position.turn_total, position.score and position.opponent_score"
_ALSO_CALLED = dict.fromkeys(["dice", "die", "value", "number"], "faces") | {"last": "previous"}
_SEEN = "Roll", "Position", "Board"
_OFTEN_MISSPELT = "BUST", "WIPE", "True", "False", "None", "last_turn", "equal_turns", "end_turn"
_HINTS = {  # by what Python's own message has in it
    r"(last_turn|equal_turns)\(\) missing": "write its name with no brackets after it",
    r"missing .* argument: '(position|board)'": "write its name with no brackets after it",
    "name '.*' is not defined": "check its spelling, and that it is defined above this line",
    "'EndTurn' object is not callable": 'for a BUST that speaks, write end_turn(say="…")',
    "'Roll' and|and 'Roll'|'Roll' (object )?is not": "the dice are in roll.faces",
}
_HINTS_BY_ARGUMENT = {
    "roll": {
        "'tuple' and 'int'|'int' and 'tuple'|tuple .not .int": "for a number, use sum(roll.faces)",
        "name '(dice|die|faces?)' is not": "the dice are in roll.faces",
        "name '(previous|turn_total|rolls|memory|(opponent_)?score|target)'": "put roll. before it",
        "'NoneType'": "roll.previous is None on a turn's first roll",
    },
    "board": {"'tuple' and 'int'|'int' and 'tuple'": "for the top score, use max(board.scores)"},
    "position": {
        "'tuple' and 'int'|'int' and 'tuple'": (
            "for a number, use sum(position.previous) or max(position.dice)"
        ),
        "'NoneType'": "position.previous is None before a turn's first roll",
        r"\bPosition\b": f"its argument is a position: write {A_POSITION_HAS}",
        "name '.*' is not defined": f"it can use {A_POSITION_HAS}",
    },
}
_TO_TYPE = {"×": "*", "÷": "/", "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "、": ","}
_DEF = re.compile(r"def (\w+)")


class Mistake(NamedTuple):
    """A mistake or a warning, and the place in someone's code that it is about."""

    file: str
    line: int
    what: str
    name: str = ""  # of the function
    case: str = ""  # what it was called with
    is_warning: bool = False

    def worded(self, source: str) -> str:
        """Return the message to show, which quotes the line from `source`, the file's text."""
        lines = source.splitlines() or [""]
        index = min(self.line or 1, len(lines)) - 1
        name = self.name or _function_at(lines, index)
        file = re.sub(r".*/(?=(pig_core|web)/)", "", self.file.replace("\\", "/"))
        place = f"{file}, line {index + 1}"
        if name:
            place += f", in {name}"
        what = f"warning: {self.what}" if self.is_warning else self.what
        parts = [f"{place}: {what}", lines[index].strip()[:200], self.case]
        return "\n    ".join(part for part in parts if part)


def explain(
    error: BaseException, function: Callable[..., object] | None = None, file: str = ""
) -> Mistake:
    """Describe an error, and place it at the last line of its author's code that was running.

    If no such line was running, it is placed at the first line of their function.
    """
    blamed = getattr(error, "function", None)  # asking.py notes whose it is, if it knows
    if blamed and hasattr(inspect.unwrap(blamed), "__code__"):
        function = blamed
    if function:
        code = inspect.unwrap(function).__code__
        file, line, name = code.co_filename, code.co_firstlineno, function.__name__
    else:
        file, line, name = file or f"{_CORE}variants.py", 1, ""
    places = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    if again := getattr(error, "again", None):  # asking.py leaves the call that answered wrongly
        places += _returns_in(again)
    theirs = [place for place in places if place[0] == file or is_authors(place[0])]
    file, line = theirs[-1] if theirs else (file, line)
    case = getattr(error, "__notes__", [""])[-1]
    raised_by_us = bool(places) and places[-1] not in theirs and places[-1][0].startswith(_CORE)
    return Mistake(file, line, _describe(error, raised_by_us), name, case)


def _returns_in(call: Callable[[], object]) -> list[tuple[str, int]]:
    """Make the call, and return the file and the line of each `return` that it runs."""
    places = []

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "return":
            places.append((frame.f_code.co_filename, frame.f_lineno))

    sys.setprofile(note)
    with suppress(Exception):
        call()
    sys.setprofile(None)
    return places


_CORE = explain.__code__.co_filename[: -len("check/mistakes.py")]


def is_authors(file: str) -> bool:
    """Return whether a fork writes this file of pig_core, as it does variants.py."""
    return file.startswith(_CORE) and not _ENGINE.fullmatch(file[len(_CORE) :].replace("\\", "/"))


def _describe(error: BaseException, raised_by_us: bool) -> str:
    """Say what went wrong, in our own words where we know this kind of mistake."""
    if isinstance(error, SyntaxError):
        return f"Python can't read this line ({error.msg}){_what_to_type(error)}"
    argument = getattr(error, "argument", "")  # asking.py notes what the function was given
    if isinstance(error, ModuleNotFoundError):
        return f"it imports {error.name}, which Python in the browser does not have"
    if isinstance(error, RecursionError):
        return "it calls itself too deeply: is there a recursion that never ends?"
    ours = any(kind.__name__ == "RuleError" for kind in type(error).__mro__)
    if ours or (raised_by_us and isinstance(error, ValueError)):
        return str(error)
    if isinstance(error, AttributeError) and type(error.obj).__name__ in _SEEN:
        return no_such_field(type(error.obj), error.name or "")
    if isinstance(error, NameError) and error.name == "random":
        return NO_MEMORY if argument == "position" else NO_RANDOM
    if isinstance(error, NameError) and error.name:
        meant = max(_OFTEN_MISSPELT, key=partial(_likeness, error.name))
        if _likeness(error.name, meant) > 0.5 and meant != error.name:
            return f"there is no {error.name}: write {meant}"
    if isinstance(error, NameError) and hasattr(builtins, error.name or ""):
        return f"the workshop has no {error.name}. A fork has all of Python."
    for sign, hint in [*_HINTS_BY_ARGUMENT.get(argument, {}).items(), *_HINTS.items()]:
        if re.search(sign, str(error)):
            return f"{type(error).__name__}: {error} ({hint})"
    return f"{type(error).__name__}: {error}"


def _what_to_type(error: SyntaxError) -> str:
    """Return advice to add to a syntax error, or nothing if we have none."""
    if error.msg.endswith("outside function"):
        return ": indent it, and the lines that it belongs with, to be inside the function above"
    if error.msg.startswith("positional argument follows"):
        return ": give each its name, as in ending=last_turn"
    found = re.match("invalid character '(.)'", error.msg)
    plain = _TO_TYPE.get(found[1], normalize("NFKC", found[1])) if found else "…"
    return f": type {plain} in its place" if plain.isascii() else ""


def no_such_field(seen: Any, name: str) -> str:
    """Say that a Roll, Position or Board has no such field, and suggest the nearest one."""
    kind, fields = seen.__name__.lower(), seen.__match_args__
    if name == "get" and kind == "position":
        return f"a position is no dict: write {A_POSITION_HAS}"
    nearest = _ALSO_CALLED.get(name, name)
    if nearest == "faces" and "faces" not in fields:
        nearest = "previous"
    if nearest not in fields:
        nearest = max(fields, key=partial(_likeness, name))
    return f"a {kind} has no {name}: did you mean {kind}.{nearest}? It has {', '.join(fields)}"


def _likeness(typed: str, real: str) -> float:
    """Return how alike two words are, from 0 to 1, by the pairs of letters that they share."""
    one, other = (set(pairwise(f" {word.lower()}")) for word in (typed, real))
    return len(one & other) / len(one | other)


def _function_at(lines: list[str], index: int) -> str:
    """Return the name of the function that has this line.

    It looks at the text and not at a syntax tree, since the file may not parse.
    """
    if lines[index].startswith("@"):
        return next((found[1] for line in lines[index:] if (found := _DEF.match(line))), "")
    for line in reversed(lines[: index + 1]):
        if line[:1].strip() and not line.startswith(("#", ")")):
            return found[1] if (found := _DEF.match(line)) else ""
    return ""
