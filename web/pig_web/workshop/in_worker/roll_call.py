"""Account for every function in a class's text, so that no pupil goes without a row."""

import ast
import re
from collections.abc import Iterator

from pig_core.check.names import Definition, clashes, definitions_in, names_used_by, reach
from pig_core.check.mistakes import Mistake
from pig_web.workshop.parsing import FILE
from pig_web.workshop.sandbox import Sandbox

_UNMARKED = "it has no @strategy: click just before its def, type @strategy and press Enter"


def clashes_in(box: Sandbox) -> list[Mistake]:
    """Find the names that are defined twice, even where one definition has a mistake."""
    stopped = (each for each in box.statements if each not in box.tree.body)
    failed = [each._replace(code="") for statement in stopped for each in definitions_in(statement)]
    failed += [Definition(each.name, each.line, "") for _, each in _unread(box)]
    # These define nothing, but may have been meant to, as "LIMIT: 25" and "LIMIT == 25" were.
    tries = [(piece.text, piece.above + 1) for piece in box.pieces if piece.mistake]
    tries += [(ast.unparse(s), s.lineno) for s in box.tree.body if isinstance(s, ast.Expr)]
    for text, line in tries:
        if found := re.match(r"(\w+) *([:=]|\d)", text):
            failed.append(Definition(found[1], line, ""))
    return list(clashes(box.tree.body, FILE, failed))


def absent(box: Sandbox) -> Iterator[Mistake]:
    """Give the reason why each function that was meant as a strategy is not one."""
    if "@variant" in box.source and "@strategy" not in box.source:
        return
    helpers = _helpers(box)
    for text, mistake in _unread(box):
        is_a_helper = mistake.name in helpers and not text.startswith("@")
        if (mistake.name or text.startswith("@")) and not (is_a_helper or "@variant" in text):
            yield mistake
    for statement in box.statements:
        name, decorators = _name(statement), getattr(statement, "decorator_list", [])
        if not name or "variant" in "".join(map(ast.unparse, decorators)):
            continue
        if not decorators and name not in helpers:
            yield Mistake(FILE, statement.lineno, _UNMARKED, name, is_warning=True)
        elif decorators and statement not in box.tree.body:
            lines = range(decorators[0].lineno, (statement.end_lineno or 0) + 1)
            own = [each for each in box.mistakes if each.name == name]
            yield next((each for each in own if each.line in lines), own[0])


def _unread(box: Sandbox) -> list[tuple[str, Mistake]]:
    return [(text, why) for _, text, _, why in box.pieces if why and not why.is_warning]


def _name(statement: ast.stmt) -> str:
    """Return the name of the function that this defines, if any."""
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
        return ast.unparse(statement.targets[0])
    return str(getattr(statement, "name", ""))


def _helpers(box: Sandbox) -> set[str]:
    """Find the names that some other function uses, or that are registered by a call."""
    statements, used = box.statements, set[str]()
    for statement in statements:
        names = names_used_by(statement)
        if _name(statement) or not names.isdisjoint(["strategy", "variant"]):
            used |= names - {_name(statement)}
    for text, mistake in _unread(box):
        if mistake.name:
            used |= set(re.findall(r"\w+", text)) - {mistake.name}
    values = [each for s in statements if not _name(s) for each in definitions_in(s)]
    return reach(used, values)
