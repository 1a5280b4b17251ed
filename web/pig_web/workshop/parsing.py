"""Cut a text into pieces that each stand alone, so that one pupil's typo costs only that pupil.

A text that Python can read is one piece. Any other is cut at the cells of a spreadsheet, then at
each @strategy and @variant, and then into statements. Every piece keeps its line number.
"""

import ast
import csv
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from pig_core.check.mistakes import Mistake, explain
from pig_core.check.pitfalls import always_returns
from pig_core.check.reading import pasted_inside

FILE = "workshop"  # as mistakes and tracebacks name a text
MAX_LENGTH = 20_000  # characters
_CHAT = "this is not Python, so it is left out"
_MOST_TRIES = 30  # at where one statement ends

_FENCE = re.compile(r"(?m)^[^\S\n]*(```+|~~~+)(\w* *$|py(thon)?\b *)?|```+ *$")
# As in "[10:32] Bo: @strategy", "Bo: LIMIT = 25" and "2. def mine(", but not "LIMIT: int = 25".
_SENDER = re.compile(
    r"""(?m)^(?!\s|[#"']|(def|if|elif|else|for|while|lambda)\b)"""
    r"([^=(\n]{1,60}?(: +|\t)|\d+[.)] +|[-*•] +)"
    r"(?=@strategy\b|@variant\(|def \w+\(|(?!(int|float|bool|str|list|tuple|set|dict)\b)\w+ *=[^=])"
)
# These end where the next pupil's paste begins: on a line of its own, or straight after the last.
_NEXT_PASTE = re.compile(r"(?m)^(?=[^\w\n#]*@(strategy|variant)\b)")
_RUN_TOGETHER = re.compile(
    r"""(?m)(?:[^\s#"'`]|^[ \t]*return\b[^#\n]*)(?=@(strategy\s+def |variant\())"""
    r"|^[ \t]*return\b[^#\n]*?(\b\d+|\)|True|False) *"
    r"(?=def \w+\(|(from \w+ )?import |[^\W\d]\w* = |(?<=\d)[A-Z][a-z])"
)
_NEXT_CELL = re.compile(r'(?<=[\w)])"(?=[\w ]+\t"|"@strategy)')  # of a second range, pasted so
_GOES_ON = re.compile(r" *([)\]}]|(else|elif)\b|(and|or)\b.*[<>=])| +[-+*/<>] *\w+[.(]")
_SIGNS_OF_CODE = [
    r"^ *(assert|class|def|del|for|from|if|import|lambda|match|return|try|while|with)\b",
    r"""^ *[#"')\]}]""",
    r"^ *@\w+ *(\(|def\b|$)",  # but not "@teacher here is mine"
    r"^ *[\w.]+[(\[]",  # print(
    r"^ *(strategy|variant|pass|last_turn|equal_turns) *$",
    r"[\w\]] *\S{0,2}=",  # LIMIT = and LIMIT +=
    r"\bdef \w+ *[(（:]|\w+ +\w+ *\(\w+\):",  # Def mine(position):
    r"\S{200}|\treturn\b",
]
# Where `def` is mistyped or missing, as in "@strategy\\nDef mine" or "Def mine(position)",
# or a row has only a name and an answer.
_NAME = re.compile(r"^@\w+\s*\n\s*(?:\w+ +)?(\w+)|^(?:\w+ +)?(\w+) *\(\w+\):|^(\w.*?)\t")

_DOUBLE, _SINGLE = '["“”„‟]', "['‘’‚‛]"
_QUOTES = {"long": '"""', "double": '"', "single": "'"}
_TEXT_OR_ODD_LETTER = re.compile(
    rf"""(?P<comment>\#.*)
    | {_DOUBLE}{{3}} (?P<long>(?s:\\.|.)*?) {_DOUBLE}{{3}}
    | (?P<plain> '''(?s:\\.|.)*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | {_DOUBLE} (?P<double>(?:\\.|[^\\\n])*?) {_DOUBLE}
    | {_SINGLE} (?P<single>(?:\\.|[^\\\n])*?) {_SINGLE}(?!\w)
    | (?P<odd>[^\x00-\x7f])""",
    re.VERBOSE,
)
_AS_TYPED = {"–": "-", "—": "-", "−": "-", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="}
_AS_TYPED |= dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff", "")


class Piece(NamedTuple):
    above: int  # how many lines
    text: str  # tidied, and at the left edge
    statements: list[ast.stmt]
    mistake: Mistake | None = None  # why it has none: only a warning, for a line of chat


def cut(text: str) -> list[Piece]:
    length = len(text.removesuffix("\n"))  # which the workshop adds to every text
    if length > MAX_LENGTH:
        what = f"this has {length:,} characters, and the workshop takes {MAX_LENGTH:,}"
        return [Piece(0, "", [], Mistake(FILE, 1, what))]
    text = _NEXT_CELL.sub('"\t', text)
    cells = _cells(text.removeprefix("\ufeff").splitlines())
    return [piece for above, cell in cells for piece in _pieces(cell, above)]


def _cells(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Split a paste into spreadsheet cells that have a function, and runs of other lines."""
    start = at = 0
    while at < len(lines):
        row, rest = [], (lines[number] + "\n" for number in range(at, len(lines)))
        with suppress(csv.Error):
            row = next(csv.reader(rest, "excel-tab", strict=True))
        if any(map(_has_a_function, row)):
            yield start, "\n".join(lines[start:at])
            for cell in row:
                if _has_a_function(cell):
                    yield at, cell
                at += cell.count("\n")
            start = at + 1
        at += 1
    yield start, "\n".join(lines[start:])


def _has_a_function(cell: str) -> bool:
    """Tell whether this is a cell with a function, and not what csv makes of a docstring."""
    return "\n" in cell and bool(re.match(r'(?s)(?!"[^"]).*(\bdef \w|@strategy\b)', cell))


def _pieces(text: str, above: int) -> Iterator[Piece]:
    text, fences = _FENCE.subn("", text)
    # A fork's files start with that line, and the workshop does the same without it.
    text = re.sub(r"(?m)^from __future__ import annotations *$", "", _SENDER.sub("", text))
    whole = _read(textwrap.dedent(_tidied(text)), above)
    if not (whole.mistake or _RUN_TOGETHER.search(text) or _has_strays(whole)):
        yield whole
        return
    text = re.sub(r"(?m)^(>+ ?)+", "", text)  # as a reply to an email has
    starts = {found.end() for sign in (_NEXT_PASTE, _RUN_TOGETHER) for found in sign.finditer(text)}
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        # Tidied apart, as one pupil's unclosed quote must not change how the next one's are read.
        lines = _tidied(text[start:end]).rstrip().split("\n")
        line = above + text.count("\n", 0, start)
        while lines:
            length = _length_of_the_first(lines)
            own = _at_the_left_edge(lines[:length])
            if not (_is_chat(lines[0]) or re.fullmatch(r"@\w+\s*", own)):
                yield _read(own, line)
            elif not fences:  # which say that the words around them are not meant as code
                yield Piece(line, own, [], Mistake(FILE, line + 1, _CHAT, is_warning=True))
            lines, line = lines[length:], line + length


def _tidied(text: str) -> str:
    """Undo what documents, chats and phones do to code."""

    def as_typed(found: re.Match[str]) -> str:
        kind = found.lastgroup or ""
        if kind == "odd":
            return " " if found[0].isspace() else _AS_TYPED.get(found[0], found[0])
        return _QUOTES[kind] + found[kind] + _QUOTES[kind] if kind in _QUOTES else found[0]

    text = _TEXT_OR_ODD_LETTER.sub(as_typed, text)
    return re.sub(r"(?m)^[^\S\n]+", lambda indent: " " * len(indent[0].expandtabs(4)), text)


def _read(text: str, above: int) -> Piece:
    try:
        if invalid := re.search(r"[\x00\ud800-\udfff]", text):  # for which Python names no line
            line = text.count("\n", 0, invalid.start()) + 1
            raise SyntaxError(f"invalid character U+{ord(invalid[0]):04X}", (None, line, 1, ""))
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text + "\n", FILE)
        return Piece(above, text, ast.increment_lineno(tree, above).body)
    except SyntaxError as error:
        line = above + min(error.lineno or 1, text.rstrip().count("\n") + 1)
        what = re.sub(r"(?<=line )\d+", lambda n: str(above + int(n[0])), explain(error).what)
        found = re.search(r"\bdef +(\w+)", text) or _NAME.search(text)
        name = found[found.lastindex or 0] if found else ""
        return Piece(above, text, [], Mistake(FILE, line, what, name))


def _has_strays(piece: Piece) -> bool:
    """Tell whether Python has read something as code that is not, such as "Ann: ours"."""
    for each in piece.statements:
        if isinstance(each, ast.FunctionDef):
            has_a_mention = "strategy" in map(ast.unparse, each.decorator_list[1:])
            has_a_tail = any(
                always_returns(one) and isinstance(other, ast.Assign | ast.FunctionDef | ast.Import)
                for one, other in pairwise(each.body)
            )
            if has_a_mention or has_a_tail or any(pasted_inside(each)):
                return True
        elif isinstance(each, ast.Expr | ast.AnnAssign):
            words = piece.text.split("\n")[each.lineno - piece.above - 1].strip()
            if re.fullmatch(r"[\w :,-]+", words) and _is_chat(words):
                return True
    return False


def _length_of_the_first(lines: list[str]) -> int:
    """Count the lines of the first statement, which may go on at the left edge."""
    if _is_blank(lines[0]) or _is_chat(lines[0]):
        return 1
    head = _head(lines)
    below = (at for at in range(head + 1, len(lines)) if _indent(lines[at]) <= _indent(lines[head]))
    edges = (at for at in below if not (_is_blank(lines[at]) or _GOES_ON.match(lines[at])))
    ends = [*islice(edges, _MOST_TRIES), len(lines)][:_MOST_TRIES]
    for end in ends:
        piece = _read(_at_the_left_edge(lines[:end]), 0)
        if not (piece.mistake or _has_strays(piece)):
            return end
    # What is indented after a function's last `return` may be the next pupil's.
    for end in range(head + 1, ends[0])[:_MOST_TRIES]:
        if "return" in lines[end - 1] and not _GOES_ON.match(lines[end]):
            for each in _read(_at_the_left_edge(lines[:end]), 0).statements:
                if isinstance(each, ast.FunctionDef) and always_returns(each.body[-1]):
                    return end
    return ends[0]


def _head(lines: list[str]) -> int:
    """Find the index of the first line below any decorator."""
    if not re.fullmatch(r" *@\w+ *([(（#].*)?", lines[0]):
        return 0
    defs = (at for at, line in enumerate(lines) if re.match(r" *\w+ +\w+ *[(（]", line))
    return next(defs, min(1, len(lines) - 1))


def _at_the_left_edge(lines: list[str]) -> str:
    """Remove the indentation, though a copy may have left it out of the first line."""
    indent = " " * _indent(lines[_head(lines)])
    return "\n".join([lines[0].lstrip(), *(line.removeprefix(indent) for line in lines[1:])])


def _is_chat(line: str) -> bool:
    return bool(line.strip()) and not re.search("|".join(_SIGNS_OF_CODE), line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
