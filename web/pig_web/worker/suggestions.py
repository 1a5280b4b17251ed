"""Change a rule set's winning score in its text."""

import ast

from pig_web.workshop.sandbox import Sandbox


def text_with_target(target: int, box: Sandbox, name: str) -> str:
    """Empty if that function has no @variant line."""
    functions = [each for each in box.tree.body if isinstance(each, ast.FunctionDef)]
    for function in functions:
        for call in function.decorator_list if function.name == name else []:
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "variant":
                return _with_target(box.source, call, target)
    return ""


def _with_target(source: str, call: ast.Call, target: int) -> str:
    lines = source.encode().splitlines(keepends=True)  # columns are counted in bytes

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    given = dict(zip(["title", "dice", "sides", "target"], call.args, strict=False))
    given |= {str(each.arg): each.value for each in call.keywords}
    if "target" in given:
        old, new = given["target"], str(target)
        start, end = offset(old.lineno, old.col_offset), offset(old.end_lineno, old.end_col_offset)
    else:
        *_, last = given.values()
        start = end = offset(last.end_lineno, last.end_col_offset)
        new = f", target={target}"
    return source.encode()[:start].decode() + new + source.encode()[end:].decode()
