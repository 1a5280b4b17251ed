"""Find names that two people's pastes both define, so that one's work changes the other's."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pig_core.check.mistakes import Mistake

_OFTEN_USED = "abs", "all", "any", "int", "len", "max", "min", "range", "round", "sum"


class Definition(NamedTuple):
    name: str
    line: int
    code: str  # empty if it has a mistake, and so defines nothing
    uses: frozenset[str] = frozenset()


def definitions_in(statement: ast.stmt) -> list[Definition]:
    """What a statement at the left edge gives a value to."""
    if isinstance(statement, ast.FunctionDef):
        names = {statement.name}
    else:
        names = _stored(statement) - _stored_in_comprehensions(statement)
    code, uses = ast.dump(statement), frozenset(names_used_by(statement))
    return [Definition(name, statement.lineno, code, uses) for name in sorted(names)]


def names_used_by(statement: ast.stmt) -> set[str]:
    """Apart from a function's own arguments and variables."""
    nodes = list(ast.walk(statement))
    used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return used - own - (_stored(statement) if isinstance(statement, ast.FunctionDef) else set())


def reach(names: Iterable[str], definitions: list[Definition]) -> set[str]:
    """These names, and all that their definitions use in turn."""
    found = list(names)
    for name in found:
        found += {use for each in definitions if each.name == name for use in each.uses} - {*found}
    return set(found)


def clashes(
    statements: list[ast.stmt], file: str, failed: Iterable[Definition] = ()
) -> Iterator[Mistake]:
    """For each registered function, the first name that may not be the one its author meant."""
    definitions = [each for statement in statements for each in definitions_in(statement)]
    definitions = sorted([*definitions, *failed], key=lambda each: each.line)
    functions = [s for s in statements if isinstance(s, ast.FunctionDef) and s.decorator_list]
    for function in functions if len(functions) > 1 else []:
        used = reach(names_used_by(function), definitions) - {function.name, "strategy", "variant"}
        for name in sorted(used):
            if what := _clash([each for each in definitions if each.name == name], function.lineno):
                yield Mistake(file, function.lineno, what, function.name)
                break


def _clash(definitions: list[Definition], line: int) -> str:
    """The last definition wins. That is surely what was meant only if it comes before the use."""
    if not definitions:
        return ""
    above = [each for each in definitions if each.line < line]
    own = above[-1] if above else definitions[0]
    if not own.code:
        return f"it needs {own.name}, which has a mistake on line {own.line}"
    *earlier, last = (each for each in definitions if each.code)
    name, others = last.name, [each for each in earlier if each.code != last.code]
    if others and last.line > line:
        return (
            f"it uses {name}, which is defined on line {others[-1].line} and again on line"
            f" {last.line}. Only the later one counts, so rename one of them"
        )
    if name in _OFTEN_USED:
        return f"it uses {name}, which line {last.line} takes over from Python. Rename that one"
    return ""


def _stored(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _stored_in_comprehensions(statement: ast.stmt) -> set[str]:
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.comprehension))
    return {name for loop in loops for name in _stored(loop.target)}
