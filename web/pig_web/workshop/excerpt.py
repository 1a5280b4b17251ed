"""Cut a text down to some of its rule sets and strategies, and what those need.

The text is run a statement at a time, to see which names each one changes. So a table that is
filled in later comes along, and someone else's function of the same name does not.
"""

import ast
import dis
from collections import Counter
from collections.abc import Collection
from types import CodeType

from pig_core.check.pitfalls import always_returns
from pig_web.workshop.played import as_python
from pig_web.workshop.sandbox import Sandbox, compiled


def excerpt(text: str, wanted: Collection[str]) -> str:
    """Write a new text with only these functions and what they need, and with no comments."""
    box = Sandbox(as_python(text))
    statements, end = box.statements, len(box.statements)
    needed: list[tuple[int, int]] = []  # a statement, and when what it defines is used
    changes: dict[str, list[int]] = {}  # by name
    builds_on: dict[int, set[str]] = {}
    before, registered = _snapshot(box), Counter[str]()
    for at, statement in enumerate(statements):
        box.run(statement)
        now = _snapshot(box)
        changed = {name for name in now if before.get(name) != now[name]}
        for name in changed:
            changes.setdefault(name, []).append(at)
        builds_on[at] = {
            name for name in changed & before.keys() if before[name][0] == now[name][0]
        }
        new = Counter([*box.variants, *box.strategies]) - registered
        if any(name in wanted for name in new):
            needed.append((at, end))
        before, registered = now, registered + new
    for at, used_at in needed:
        code = compiled(statements[at])
        reads = {(name, at) for name in _names(code, "LOAD_NAME") | builds_on[at]}
        times = {used_at, end, end if isinstance(statements[at], ast.FunctionDef) else at}
        reads |= {(name, time) for name in _names(code, "LOAD_GLOBAL") for time in times}
        for name, time in reads:
            latest = [each for each in changes.get(name, []) if each < time][-1:]
            needed += {(each, time) for each in latest} - {*needed}
    kept = (_without_its_tail(statements[at]) for at in sorted({at for at, _ in needed}))
    return "\n\n\n".join(map(ast.unparse, kept)) + "\n"


def _snapshot(box: Sandbox) -> dict[str, tuple[int, str]]:
    """Note each name's object and what it holds, so that a change to either can be seen."""
    names = (each for each in box.names.items() if not each[0].startswith("__"))
    return {name: (id(value), _shown(value)) for name, value in names}


def _shown(value: object) -> str:
    try:
        return repr([value, *(c.cell_contents for c in getattr(value, "__closure__", None) or ())])
    except (ValueError, RecursionError):  # too long a number, or too deep a list
        return ""


def _names(code: CodeType, step: str) -> set[str]:
    """Find the names that some code reads with one kind of instruction.

    LOAD_NAME reads a name as the statement runs, and LOAD_GLOBAL in a call of its function.
    """
    found = {each.argval for each in dis.get_instructions(code) if each.opname == step}
    return found.union(*(_names(c, step) for c in code.co_consts if isinstance(c, CodeType)))


def _without_its_tail(statement: ast.stmt) -> ast.stmt:
    """Drop whatever follows a function's last return, which may be a line of indented chat."""
    if isinstance(statement, ast.FunctionDef):
        for at, part in enumerate(statement.body):
            if always_returns(part):
                del statement.body[at + 1 :]
    return statement
