"""Word a mistake in someone's Python: which function, where, what, and for which input.

This file imports nothing from pig_core, so the build can use it when pig_core fails to import.
"""

import inspect
import re
import traceback
from collections.abc import Callable
from typing import NamedTuple

# A mistake surfaces in these files, but is made by whoever called them.
_ENGINE = re.compile(r"(__init__|game|match|players|review|rules|watched)\.py|(check|solver)/.*")
_DEF = re.compile(r"def (\w+)")


class Mistake(NamedTuple):
    file: str
    line: int
    what: str
    name: str = ""  # of the function
    case: str = ""  # what it was called with

    def worded(self, source: str) -> str:
        """`source` is the text of the file."""
        lines = source.splitlines() or [""]
        index = min(self.line or 1, len(lines)) - 1
        name = self.name or _function_at(lines, index)
        file = re.sub(r".*/(?=(pig_core|web)/)", "", self.file.replace("\\", "/"))
        parts = [f"{file}, line {index + 1}{name and f', in {name}'}: {self.what}"]
        return "\n    ".join(filter(None, [*parts, lines[index].strip()[:200], self.case]))


def explain(error: BaseException, function: Callable[..., object] | None = None) -> Mistake:
    """Locate an error at the last line of its author's code, or else at their function."""
    code = inspect.unwrap(function).__code__ if function else None
    file, line = (code.co_filename, code.co_firstlineno) if code else (f"{_CORE}variants.py", 1)
    places = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    theirs = [place for place in places if place[0] == file or _is_authors(place[0])]
    file, line = theirs[-1] if theirs else (file, line)
    case = getattr(error, "__notes__", [""])[-1]
    raised_by_us = bool(places) and places[-1] not in theirs and places[-1][0].startswith(_CORE)
    return Mistake(file, line, _describe(error, raised_by_us), code.co_name if code else "", case)


_CORE = explain.__code__.co_filename[: -len("check/mistakes.py")]


def _is_authors(file: str) -> bool:
    return file.startswith(_CORE) and not _ENGINE.fullmatch(file[len(_CORE) :].replace("\\", "/"))


def _describe(error: BaseException, raised_by_us: bool) -> str:
    if isinstance(error, SyntaxError):
        return f"Python can't read this line ({error.msg})"
    if isinstance(error, ModuleNotFoundError):
        return f"it imports {error.name}, which Python in the browser does not have"
    if isinstance(error, KeyboardInterrupt):
        return "it takes too long: is there a loop that never ends?"
    if type(error).__name__ == "RuleError" or (raised_by_us and isinstance(error, ValueError)):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _function_at(lines: list[str], index: int) -> str:
    """Found by eye, as the file may not parse."""
    if lines[index].startswith("@"):
        return next((found[1] for line in lines[index:] if (found := _DEF.match(line))), "")
    for line in reversed(lines[: index + 1]):
        if line[:1].strip() and not line.startswith(("#", ")")):
            return found[1] if (found := _DEF.match(line)) else ""
    return ""
