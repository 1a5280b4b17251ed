"""Undo what documents, chats and phones do to code. Every line keeps its number."""

import ast
import re
import textwrap

from pig_core.check.reading import pasted_inside
from pig_web.workshop.nesting import parse_safely
from pig_web.workshop.pieces import is_chat, pieces

_DOUBLE, _SINGLE = '["“”„‟]', "['‘’‚‛]"
_PARTS = re.compile(
    rf"""(?P<comment>\#.*)
    | {_DOUBLE}{{3}} (?P<long>(?s:\\.|.)*?) {_DOUBLE}{{3}}
    | (?P<plain> '''(?s:\\.|.)*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | {_DOUBLE} (?P<double>(?:\\.|[^\\\n])*?) {_DOUBLE}
    | {_SINGLE} (?P<single>(?:\\.|[^\\\n])*?) {_SINGLE}(?!\w)
    | (?P<other>[^\x00-\x7f])""",
    re.VERBOSE,
)
_OUTSIDE_TEXT = {"–": "-", "—": "-", "−": "-", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="}
_OUTSIDE_TEXT |= dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff", "")
_QUOTES = {"long": '"""', "double": '"', "single": "'"}


def tidy(text: str) -> str:
    lines = text.removeprefix("\ufeff").splitlines()
    is_fence = [line.lstrip().startswith(("```", "~~~")) for line in lines]
    lines = ["" if fence else line for line, fence in zip(lines, is_fence, strict=True)]
    whole = textwrap.dedent(_cleaned("\n".join(lines)))
    if _stands_as_it_is(whole):
        return whole.rstrip() + "\n"
    # One pupil's unclosed quote must not change how the next pupil's are read.
    text = "\n".join(map(_without_quote_marks, lines))
    lines = "".join(map(_cleaned, re.split(r"(?m)^(?=\s*@strategy\b)", text))).split("\n")
    tidied = []
    for _, piece in pieces(lines):
        # Fences say that the words around them are not meant as code.
        tidied += [""] if any(is_fence) and is_chat(piece[0]) else piece
    return "\n".join(tidied).rstrip() + "\n"


def _cleaned(text: str) -> str:
    indent = re.compile(r"^[^\S\n]+", re.MULTILINE)
    text = _PARTS.sub(_straightened, text)
    return indent.sub(lambda found: " " * len(found[0].expandtabs(4)), text)


def _without_quote_marks(line: str) -> str:
    """As a reply to an email has them."""
    return re.sub(r"^(>+ ?)+", "", line)


def _stands_as_it_is(text: str) -> bool:
    """An indented paste can land inside the function above, and still be Python."""
    try:
        tree = parse_safely(text)
    except SyntaxError:
        return False
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    return not any(any(pasted_inside(function)) for function in functions)


def _straightened(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    if kind == "other":
        return " " if found[0].isspace() else _OUTSIDE_TEXT.get(found[0], found[0])
    return _QUOTES[kind] + found[kind] + _QUOTES[kind] if kind in _QUOTES else found[0]
