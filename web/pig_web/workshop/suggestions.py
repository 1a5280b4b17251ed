"""Another game of the same rule: one that is small enough to solve, or long enough to hold in."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from pig_core.endings import rounds, rounds_of
from pig_core.game import init
from pig_core.odds.limits import IN_PAGE, TooLarge, Unsolvable
from pig_core.rules import Variant
from pig_core.solver.perfect import load_or_solve, prepare
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.stored import TableStore
from pig_core.work import Work
from pig_web.workshop.sandbox import Sandbox

_TARGETS = 300, 200, 150, 100, 75, 50, 30, 20, 10
_LONGER = 50, 100, 200
_ROUNDS = 20, 10, 5, 4, 3, 2, 1


Showing = Callable[[str, Work[object]], Work[object]]  # the same work, with its progress in view


class Suggestion(NamedTuple):
    keyword: str  # of @variant
    value: str

    def __str__(self) -> str:
        return f"{self.keyword}={self.value}"


def largest_that_fits(
    variant: Variant, tables: TableStore, showing: Showing
) -> Work[tuple[Suggestion | None, str]]:
    """The change that makes it fit, if there is one, and a sentence that says so or why not.

    With an ending, only solving it shows that it fits. The tables are then kept.
    """
    games, why_not = list(_smaller_games(variant)), ""
    for number, (change, smaller) in enumerate(games, 1):
        work: Work[object] = prepare(Turns(smaller, smaller.target, IN_PAGE))
        if smaller.ending:
            work = load_or_solve(smaller, smaller.target, IN_PAGE, tables)
        try:
            yield from showing(f"Trying {change} ({number} of {len(games)})", work)
        except TooLarge:
            continue
        except Unsolvable as why:
            why_not = why_not or f"With {change}, there is another reason: {why}."
        else:
            return change, f"It would fit with {change}."
    return None, why_not or "No shorter game of it can be solved here either."


def shortest_with_holds(variant: Variant, tables: TableStore) -> Work[Suggestion | None]:
    for target in _LONGER:
        if target > variant.target:
            try:
                solution = yield from load_or_solve(variant, target, IN_PAGE, tables)
            except Unsolvable:
                return None
            if solution.threshold(init(variant, target)) != inf:
                return Suggestion("target", str(target))
    return None


def _smaller_games(variant: Variant) -> Iterator[tuple[Suggestion, Variant]]:
    if count := rounds_of(variant.ending):
        for fewer in _ROUNDS:
            if fewer < count:
                yield (
                    Suggestion("ending", f"rounds({fewer})"),
                    replace(variant, ending=rounds(fewer)),
                )
    else:
        for lower in _TARGETS:
            if lower < variant.target:
                yield Suggestion("target", str(lower)), replace(variant, target=lower)


def text_with(change: Suggestion, box: Sandbox, name: str) -> str:
    """The text, with this in that function's @variant. Empty if there is no such line."""
    functions = [each for each in box.tree.body if isinstance(each, ast.FunctionDef)]
    for function in functions:
        for call in function.decorator_list if function.name == name else []:
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "variant":
                return _with_keyword(box.source, call, change)
    return ""


def _with_keyword(source: str, call: ast.Call, change: Suggestion) -> str:
    lines = source.encode().splitlines(keepends=True)  # columns are counted in bytes

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    given = dict(zip(["title", "dice", "sides", "target"], call.args, strict=False))
    given |= {str(each.arg): each.value for each in call.keywords}
    if change.keyword in given:
        old, new = given[change.keyword], change.value
        start, end = offset(old.lineno, old.col_offset), offset(old.end_lineno, old.end_col_offset)
    else:
        *_, last = given.values()
        start = end = offset(last.end_lineno, last.end_col_offset)
        new = f", {change}"
    return source.encode()[:start].decode() + new + source.encode()[end:].decode()
