"""Find which names a statement defines, and which it uses."""

import ast
from collections.abc import Iterable


def names_defined_by(statement: ast.stmt) -> set[str]:
    """Return the names that a statement at the left edge gives a value to."""
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    return _stored(statement) - _stored_in_comprehensions(statement)


def names_used_by(statement: ast.stmt) -> set[str]:
    """Return the names that a statement reads, apart from a function's own variables."""
    nodes = list(ast.walk(statement))
    used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return used - own - (_stored(statement) if isinstance(statement, ast.FunctionDef) else set())


def reach(names: Iterable[str], statements: list[ast.stmt]) -> set[str]:
    """Return these names, and all that the statements which define them use in turn."""
    found = list(names)
    for name in found:
        for statement in statements:
            if name in names_defined_by(statement):
                found += names_used_by(statement) - set(found)
    return set(found)


def _stored(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _stored_in_comprehensions(statement: ast.stmt) -> set[str]:
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.comprehension))
    return {name for loop in loops for name in _stored(loop.target)}
