"""Cut a text down to some of its rule sets and strategies, and what those need.

The text is run a statement at a time, to see which names each one changes. So a table that is
filled in later comes along, and someone else's function of the same name does not.
"""

import ast
import dis
from collections import Counter
from collections.abc import Collection
from types import CodeType

from pig_web.workshop.parsing import parse
from pig_web.workshop.sandbox import FILE, Sandbox, compiled


def excerpt(text: str, wanted: Collection[str]) -> str:
    """It is written afresh from its statements, so it has no comments and no chat."""
    box, statements = Sandbox(text), parse(text, FILE).statements
    needed: list[int] = []
    uses: dict[int, set[str]] = {}  # by statement
    changes: dict[str, list[int]] = {}  # by name
    before, registered = _snapshot(box), Counter[str]()
    for at, statement in enumerate(statements):
        if not box.run(statement):
            continue
        uses[at], now = _globals_read(compiled(statement)), _snapshot(box)
        for name, (value, shown) in now.items():
            is_the_same_object = name in before and before[name][0] is value
            if not (is_the_same_object and before[name][1] == shown):
                changes.setdefault(name, []).append(at)
                if is_the_same_object:  # so it builds on what was there
                    uses[at].add(name)
        new = Counter([*box.variants, *box.strategies]) - registered
        if any(name in wanted for name in new):
            needed.append(at)
        before, registered = now, registered + new
    for at in needed:
        for name in uses[at] & changes.keys():
            # It is read either as the statement runs, or in a call once the whole text has run.
            above = [each for each in changes[name] if each < at]
            needed += {*above[-1:], changes[name][-1]} - {*needed}
    return "\n\n\n".join(ast.unparse(statements[at]) for at in sorted(needed)) + "\n"


def _snapshot(box: Sandbox) -> dict[str, tuple[object, str]]:
    names = (each for each in box.names.items() if not each[0].startswith("__"))
    return {name: (value, _shown(value)) for name, value in names}


def _shown(value: object) -> str:
    try:
        return repr(value)
    except (ValueError, RecursionError):  # too long a number, or too deep a list
        return ""


def _globals_read(code: CodeType) -> set[str]:
    steps = dis.get_instructions(code)
    found = {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return found.union(*map(_globals_read, inner))
