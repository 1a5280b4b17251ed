"""Undo what documents, chats and phones do to code. Every line keeps its number."""

import re
import textwrap

_FENCE = re.compile(r"(?m)^[^\S\n]*(?:```+|~~~+)(?:\w* *$|py(?:thon)?\b *)?|```+ *$")

_DOUBLE, _SINGLE = '["“”„‟]', "['‘’‚‛]"
_QUOTES = {"long": '"""', "double": '"', "single": "'"}
# Comments and strings are matched whole, so that the letters inside them are left alone.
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


def tidied(text: str) -> str:
    """Return a text as its author would have typed it in a code editor."""
    text = "\n".join(text.splitlines()) + "\n"
    if re.search(r"(?m)^>[> ]*def ", text):  # as in a reply to an email
        text = re.sub(r"(?m)^(> ?)+", "", text)
    text = _TEXT_OR_ODD_LETTER.sub(_as_typed, _without_fences(text))
    text = re.sub(r"(?m)^[^\S\n]+", lambda indent: " " * len(indent[0].expandtabs(4)), text)
    # A fork's files start with this line, and the workshop does the same without it.
    text = re.sub(r"(?m)^from __future__ import annotations *$", "", text)
    return at_the_left_edge(text)


def at_the_left_edge(text: str) -> str:
    """Remove the indentation that all lines share, though a copy may have missed the first's."""
    return textwrap.dedent(re.sub(r"\A(@.*\n)( +)(?=def )", r"\2\1\2", text))


def _without_fences(text: str) -> str:
    """Remove Markdown's ``` marks, and make comments of any words around them."""
    parts = _FENCE.split(text)
    outside = parts[::2]
    if len(outside) > 1 and not re.search(r"\bdef |=|\breturn\b", "".join(outside)):
        parts[::2] = [re.sub(r"(?m)^(?=.)", "# ", part) for part in outside]
    return "".join(parts)


def _as_typed(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    if kind == "odd":
        return " " if found[0].isspace() else _AS_TYPED.get(found[0], found[0])
    return _QUOTES[kind] + found[kind] + _QUOTES[kind] if kind in _QUOTES else found[0]
