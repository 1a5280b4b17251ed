"""The jobs that the worker can do. Each needs only what it is given, so a new worker can do it.

A rule set is given as a text and a name. The text is empty for one that comes with the site. The
workshop's modules are imported by name, only for a text, so that the rest works without them.
"""

import linecache
import marshal
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import lru_cache
from importlib import import_module
from random import Random
from typing import Any

from pig_core.check.mistakes import explain
from pig_core.odds.limits import IN_PAGE, Unsolvable
from pig_core.odds.one_turn import OneTurn, means
from pig_core.rules import VARIANTS, Variant

Progress = Callable[[float], object]


def run(job: bytes, progress: Progress) -> bytes:
    """Do a job. Return "done" and the answer, or else "refused" or "mistake" and the reason."""
    name, text, *given = marshal.loads(job)
    answer: tuple[str, object]
    try:
        with redirect_stdout(None):  # a rule may print, a million times
            answer = "done", _JOBS[name](progress, text, *given)
    except Unsolvable as why:
        answer = "refused", str(why)
    except Exception as error:
        traceback.print_exception(error)  # for the console; it also loads the source into linecache
        file = import_module("pig_web.workshop.parsing").FILE if text else ""
        mistake = explain(error, file=file)
        source = (
            text if text and mistake.file == file else "".join(linecache.getlines(mistake.file))
        )
        answer = "mistake", mistake.worded(source)
    return marshal.dumps(_plain(answer))


def _plain(value: Any) -> Any:
    """Turn named tuples into plain ones, which are all that `marshal` takes."""
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(map(_plain, value))
    return value


def _rule_set(text: str, name: str) -> Variant:
    variants = import_module("pig_web.workshop.played").run(text).variants if text else VARIANTS
    return variants[name]


def solve(progress: Progress, text: str, name: str, target: int) -> bytes:
    from pig_core.solver.solver import Solver  # which needs numpy

    solver = Solver(_rule_set(text, name), target, IN_PAGE)
    solver.progress = progress
    return solver.solution().stored.packed


@lru_cache(maxsize=1)
def _one_turn(text: str, name: str, target: int) -> OneTurn:
    return OneTurn(_rule_set(text, name), target, IN_PAGE)


def turn_means(_: Progress, text: str, name: str, target: int) -> tuple[dict[int, float], bool]:
    turn = _one_turn(text, name, target)
    return means(turn), turn.depends_on_the_scores


def turn_chances(_: Progress, text: str, name: str, target: int, number: int) -> dict[int, float]:
    return _one_turn(text, name, target).chances(number)


def real_turns(
    _: Progress, text: str, name: str, target: int, number: int, count: int
) -> list[int]:
    turn, dice = _one_turn(text, name, target), Random()
    return [turn.play(number, dice) for _ in range(count)]


@lru_cache(maxsize=1)
def _tried(text: str, game_to_try: Any) -> Any:
    return import_module("pig_web.workshop.in_worker.text").Text(text, game_to_try)


def about_a_text(
    progress: Progress, text: str, game_to_try: Any, question: str, *given: object
) -> object:
    """Answer a question about a workshop text. It names a method of in_worker/text.py."""
    tried = _tried(text, game_to_try)
    tried.progress = progress
    return getattr(tried, question)(*given)


@lru_cache(maxsize=1)
def _marker(text: str, name: str) -> Any:
    return import_module("pig_web.workshop.in_worker.marker").Marker(_rule_set(text, name))


def about_a_class(
    progress: Progress, text: str, name: str, question: str, *given: object
) -> object:
    """Answer a question about hand-ins, under a rule set. It names a method of marker.py."""
    marker = _marker(text, name)
    marker.progress = progress
    return getattr(marker, question)(*given)


_JOBS: dict[str, Callable[..., object]] = {
    job.__name__: job
    for job in (solve, turn_means, turn_chances, real_turns, about_a_text, about_a_class)
}
