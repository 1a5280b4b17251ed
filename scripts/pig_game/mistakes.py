"""Word a mistake in someone's Python: which function, where, what, and for which input."""

import inspect
import re
import traceback
from collections.abc import Callable
from pathlib import Path

from pig_game.common import CORE, ROOT, Problem

# A mistake surfaces in these files, but is made by whoever called them.
_ENGINE = {CORE / "rules.py", CORE / "watched.py", CORE / "players.py", CORE / "__init__.py"}
_DEF = re.compile(r"def (\w+)")


def explain(error: BaseException, function: Callable[..., object]) -> Problem:
    """An error from a call of the editor's function. Its last note says what was passed in."""
    code = inspect.unwrap(function).__code__
    file, line = blame(error) or (Path(code.co_filename), code.co_firstlineno)
    case = getattr(error, "__notes__", [""])[-1]
    return Problem(located(file, line, describe(error), function.__name__, case))


def describe(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"Python can't read this line ({error.msg})"
    if isinstance(error, ModuleNotFoundError):
        return f"it imports {error.name}, which Python in the browser does not have"
    if isinstance(error, KeyboardInterrupt):
        return "it takes too long: is there a loop that never ends?"
    frames = traceback.extract_tb(error.__traceback__)
    refused = isinstance(error, ValueError) and frames and Path(frames[-1].filename) in _ENGINE
    if refused or type(error).__name__ == "RuleError":  # by name: pig_core may not have imported
        return str(error)
    return f"{type(error).__name__}: {error}"


def blame(error: BaseException) -> tuple[Path, int | None] | None:
    """The last line of the editor's own code that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return Path(error.filename), error.lineno
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if file.is_relative_to(CORE) and file not in _ENGINE:
            return file, frame.lineno
    return None


def located(file: Path, line: int | None, what: str, name: str = "", case: str = "") -> str:
    lines = file.read_text("utf-8-sig", errors="replace").splitlines() or [""]
    index = min(line or 1, len(lines)) - 1
    name = name or _function_at(lines, index)
    parts = [
        f"{file.relative_to(ROOT).as_posix()}, line {index + 1}{name and f', in {name}'}: {what}",
        f"    {lines[index].strip()[:200]}",
    ]
    return "\n".join([*parts, f"    {case}"] if case else parts)


def _function_at(lines: list[str], index: int) -> str:
    """Found by eye, as the file may not parse."""
    if lines[index].startswith("@"):
        return next((found[1] for line in lines[index:] if (found := _DEF.match(line))), "")
    for line in reversed(lines[: index + 1]):
        if line[:1].strip() and not line.startswith(("#", ")")):
            return found[1] if (found := _DEF.match(line)) else ""
    return ""
