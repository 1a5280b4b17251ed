"""Undo what documents, chats and phones do to code. Every line keeps its number."""

import ast
import re
import textwrap

from pig_core.check.reading import pasted_inside
from pig_web.workshop.pieces import has_more_after_its_return, is_chat, pieces, tree_of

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
_FENCE = re.compile(r"^\s*(```+|~~~+)(\w*\s*$|py(thon)?\b *)?|```+\s*$")
# As in "[10:32] Bo: @strategy", "Bo: LIMIT = 25" and "2. def mine(", but not "LIMIT: int = 25".
_SENDER = re.compile(
    r"""^(?!\s|[#"']|(def|if|elif|else|for|while|lambda)\b)([^=(]{1,60}?: +|\d+[.)] +|[-*•] +)"""
    r"(?=@strategy\b|@variant\(|def \w+\(|(?!(int|float|bool|str|list|tuple|set|dict)\b)\w+ *=[^=])"
)
_QUOTES = {"long": '"""', "double": '"', "single": "'"}


def tidy(text: str) -> str:
    lines = text.removeprefix("\ufeff").splitlines()
    has_fences = any(map(_FENCE.search, lines))
    lines = [_SENDER.sub("", _FENCE.sub("", line)) for line in lines]
    whole = textwrap.dedent(_cleaned("\n".join(lines)))
    if _stands_as_it_is(whole):
        return whole.rstrip() + "\n"
    # One pupil's unclosed quote must not change how the next pupil's are read.
    text = "\n".join(map(_without_quote_marks, lines))
    lines = "".join(map(_cleaned, re.split(r"(?m)^(?=\s*@strategy\b)", text))).split("\n")
    tidied = []
    for _, piece in pieces(lines):
        # Fences say that the words around them are not meant as code.
        tidied += [""] if has_fences and is_chat(piece[0]) else piece
    return "\n".join(tidied).rstrip() + "\n"


def _cleaned(text: str) -> str:
    indent = re.compile(r"^[^\S\n]+", re.MULTILINE)
    text = _PARTS.sub(_straightened, text)
    return indent.sub(lambda found: " " * len(found[0].expandtabs(4)), text)


def _without_quote_marks(line: str) -> str:
    """As a reply to an email has them."""
    return re.sub(r"^(>+ ?)+", "", line)


def _stands_as_it_is(text: str) -> bool:
    """Whether Python can read it, and no paste has landed inside the function above."""
    try:
        tree = tree_of(text)
    except SyntaxError:
        return False
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    return not any(
        any(pasted_inside(each)) or has_more_after_its_return(each) for each in functions
    )


def _straightened(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    if kind == "other":
        return " " if found[0].isspace() else _OUTSIDE_TEXT.get(found[0], found[0])
    return _QUOTES[kind] + found[kind] + _QUOTES[kind] if kind in _QUOTES else found[0]
