"""Undo what documents, chats and phones do to code. Every line keeps its number."""

import re
import textwrap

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
    lines = _unfenced(text.removeprefix("\ufeff").splitlines())
    text = _PARTS.sub(_straightened, "".join(f"{line}\n" for line in lines))
    indent = re.compile(r"^[^\S\n]+", re.MULTILINE)
    text = indent.sub(lambda found: " " * len(found[0].expandtabs(4)), text)
    return textwrap.dedent(text).rstrip() + "\n"


def _unfenced(lines: list[str]) -> list[str]:
    """With Markdown fences, only what is between them is code."""
    fences = [line.lstrip().startswith(("```", "~~~")) for line in lines]
    inside, code = sum(fences) < 2, []
    for line, is_fence in zip(lines, fences, strict=True):
        inside ^= is_fence and sum(fences) > 1
        code.append(line if inside and not is_fence else "")
    return code


def _straightened(found: re.Match[str]) -> str:
    kind = found.lastgroup or ""
    if kind == "other":
        return " " if found[0].isspace() else _OUTSIDE_TEXT.get(found[0], found[0])
    return _QUOTES[kind] + found[kind] + _QUOTES[kind] if kind in _QUOTES else found[0]
