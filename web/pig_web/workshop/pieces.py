"""Cut a paste into pieces that each stand alone: a function, a statement or a line of chat.

This goes by the look of the lines, since it is needed only where Python can't read the whole.
"""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from itertools import pairwise

from pig_core.check.slips import always_returns

_DECORATOR = re.compile(r" *@\w+( *[(（].*| +def\b.*| *(#.*)?)$")
_DEF = re.compile(r" *(async )?def\b")
_GOES_ON = re.compile(r" *([)\]}]|(else|elif|except|finally)\b|(and|or)\b.*[<>=])")
_KEYWORDS = "assert|class|def|del|for|from|if|import|lambda|match|return|try|while|with"
_SIGNS_OF_CODE = [
    rf"^ *({_KEYWORDS})\b",
    r"""^ *[#"')\]}]""",
    r"^ *@\w+ *(\(|def\b|$)",  # but not "@teacher here is mine"
    r"^ *[\w.]+[(\[]",  # print(
    r"^ *(strategy|variant|pass) *$",
    r"[\w\]] *\S{0,2}=",  # LIMIT = and LIMIT +=
    r"\bdef \w+ *[(（:]|\w+ +\w+ *\(\w+\):",  # Def mine(position):
    r"\S{200}",
]
_CODE = re.compile("|".join(_SIGNS_OF_CODE))
_LONGEST_STATEMENT = 30  # lines at the left edge that are tried as parts of one


def tree_of(source: str, file: str = "") -> ast.Module:
    if invalid := re.search(r"[\x00\ud800-\udfff]", source):  # for which Python names no line
        line = source.count("\n", 0, invalid.start()) + 1
        raise SyntaxError(f"invalid character U+{ord(invalid[0]):04X}", (None, line, 1, ""))
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, file)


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


def has_more_after_its_return(function: ast.stmt) -> bool:
    """An indented paste can land inside the function above, and still be Python."""
    body = function.body if isinstance(function, ast.FunctionDef) else []
    return any(
        always_returns(above) and isinstance(below, ast.Assign | ast.FunctionDef | ast.Import)
        for above, below in pairwise(body)
    )


def _end_of_piece(lines: list[str], start: int) -> int:
    if _is_blank(lines[start]) or is_chat(lines[start]):
        return start + 1
    head = _below_the_decorators(lines, start)
    block_end = _end_of_block(lines, head)
    return (
        _end_if_it_can_be_read(lines, start, head)
        or _end_of_its_last_return(lines, start, block_end)
        or block_end
    )


def _end_if_it_can_be_read(lines: list[str], start: int, head: int) -> int | None:
    """A bracket or a docstring may go on at the left edge, so this can take several blocks."""
    end = _end_of_block(lines, head)
    for _ in range(_LONGEST_STATEMENT):
        if tree := _tree(lines[start:end]):
            return None if any(map(has_more_after_its_return, tree.body)) else end
        if end == len(lines) or _DECORATOR.match(lines[end]) or _DEF.match(lines[end]):
            return None
        end = _end_of_block(lines, end)
    return None


def _end_of_its_last_return(lines: list[str], start: int, block_end: int) -> int | None:
    """What follows that is no part of the function, unless it was meant to go on with it."""
    for end in range(start + 1, min(block_end, start + _LONGEST_STATEMENT)):
        if "return" in lines[end - 1] and _ends_with_a_return(_tree(lines[start:end])):
            goes_on = _GOES_ON.match(lines[end]) or re.match(r" +[-+*/<>] *\w+[.(]", lines[end])
            return None if goes_on else end
    return None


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
        return tree_of("\n".join(_at_the_left_edge(lines)) + "\n")
    except SyntaxError:
        return None


def _ends_with_a_return(tree: ast.Module | None) -> bool:
    function = tree.body[-1] if tree and tree.body else None
    return isinstance(function, ast.FunctionDef) and always_returns(function.body[-1])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
