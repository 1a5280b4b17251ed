"""Cut a paste into pieces that each stand alone: a function, a statement or a line of chat.

This goes by the look of the lines, since it is needed only where Python can't read the whole.
"""

import ast
import re
import textwrap
from collections.abc import Iterator

from pig_core.check.slips import always_returns
from pig_web.workshop.nesting import parse_safely

_DECORATOR = re.compile(r" *@\w+( *[(（].*| +def\b.*| *(#.*)?)$")
_DEF = re.compile(r" *(async )?def\b")
_GOES_ON = re.compile(r" *([)\]}]|else\b|elif\b|except\b|finally\b)")
_KEYWORDS = "assert|class|def|del|for|from|if|import|lambda|match|return|try|while|with"
_CODE = re.compile(
    rf"""^\ *( [@#"')\]}}] | [\w.]+[(\[] | ({_KEYWORDS})\b | (strategy|variant|pass)\ *$ )
    | [\w\]]\ *\S{{0,2}}= | \S{{200}} | \bdef\ \w+\ *[(（:]""",
    re.VERBOSE,
)
_LONGEST_STATEMENT = 30  # lines at the left edge that are tried as parts of one


def is_chat(line: str) -> bool:
    """Or a label, such as "Table 1:"."""
    return bool(line.strip()) and not _CODE.search(line)


def pieces(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each with the index of its first line, and moved to the left edge. Together they are all."""
    start = 0
    while start < len(lines):
        end = _end_of_piece(lines, start)
        yield start, _at_the_left_edge(lines[start:end])
        start = end


def _end_of_piece(lines: list[str], start: int) -> int:
    if _is_blank(lines[start]) or is_chat(lines[start]):
        return start + 1
    head = _below_the_decorators(lines, start)
    first_end = end = _end_of_block(lines, head)
    # A bracket or a docstring may go on at the left edge.
    for _ in range(_LONGEST_STATEMENT):
        tree = _tree(lines[start:end])
        if tree and not (end < len(lines) and _indent(lines[end]) > _indent(lines[head])):
            return end
        if tree or end == len(lines) or _DECORATOR.match(lines[end]) or _DEF.match(lines[end]):
            break
        end = _end_of_block(lines, end)
    # What follows a function's last return is no part of it, whatever is wrong there.
    for end in range(head + 1, min(first_end, head + _LONGEST_STATEMENT) + 1):
        if "return" in lines[end - 1] and _ends_with_a_return(_tree(lines[start:end])):
            return end
    return first_end


def _below_the_decorators(lines: list[str], start: int) -> int:
    at = start
    while _DECORATOR.match(lines[at]) and " def " not in lines[at]:
        below = at + 1
        while below < len(lines) and _is_part_of_a_decorator(lines[below], lines[at]):
            below += 1
        if below == len(lines) or lines[below].strip() == lines[at].strip():
            break
        at = below
    return at


def _is_part_of_a_decorator(line: str, decorator: str) -> bool:
    is_open = decorator.count("(") > decorator.count(")")
    return _is_blank(line) or (is_open and not (_DEF.match(line) or _DECORATOR.match(line)))


def _end_of_block(lines: list[str], head: int) -> int:
    for end in range(head + 1, len(lines)):
        line = lines[end]
        is_inside = _indent(line) > _indent(lines[head]) and not _DECORATOR.match(line)
        if not (is_inside or _is_blank(line) or _GOES_ON.match(line)):
            return end
    return len(lines)


def _at_the_left_edge(lines: list[str]) -> list[str]:
    """A copy often starts at the @, and leaves out the spaces before it."""
    head = _below_the_decorators(lines, 0)
    indent = " " * _indent(lines[head])
    above = textwrap.dedent("\n".join(lines[:head])).split("\n") if head else []
    return above + [line.removeprefix(indent) for line in lines[head:]]


def _tree(lines: list[str]) -> ast.Module | None:
    try:
        return parse_safely("\n".join(_at_the_left_edge(lines)) + "\n")
    except SyntaxError:
        return None


def _ends_with_a_return(tree: ast.Module | None) -> bool:
    function = tree.body[-1] if tree and tree.body else None
    return isinstance(function, ast.FunctionDef) and always_returns(function.body[-1])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
