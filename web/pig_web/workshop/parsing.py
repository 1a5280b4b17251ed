"""Turn text into statements, so that one pupil's typo costs only that pupil's function."""

import ast
import re
from typing import NamedTuple

from pig_core.check.mistakes import Mistake, explain
from pig_web.workshop.pieces import is_chat, pieces, tree_of

MAX_LENGTH = 20_000  # characters
_CHAT = "this is not Python, so it is left out"
# Where `def` is mistyped or missing, as in "@strategy\\nDef mine" or "Def mine(position)".
_NAME = re.compile(r"^@\w+\s*\n\s*(?:\w+ +)?(\w+)|^(?:\w+ +)?(\w+) *\(\w+\):")


class Unread(NamedTuple):
    """A piece that Python can't read."""

    text: str
    mistake: Mistake


class Parsed(NamedTuple):
    statements: list[ast.stmt]
    unread: list[Unread]
    chat: list[Mistake]  # a warning for each line

    @property
    def mistakes(self) -> list[Mistake]:
        return [each.mistake for each in self.unread] + self.chat


def parse(source: str, file: str) -> Parsed:
    parsed, lines = Parsed([], [], []), source.split("\n")
    if len(source) > MAX_LENGTH + 1:
        what = f"this has {len(source):,} characters, and the workshop takes {MAX_LENGTH:,}"
        return Parsed([], [Unread("", Mistake(file, 1, what))], [])
    try:
        statements = tree_of(source, file).body
    except SyntaxError:
        statements = []
        for start, piece in pieces(lines):
            if is_chat(piece[0]):
                parsed.chat.append(Mistake(file, start + 1, _CHAT, is_warning=True))
            else:
                statements += _parse_piece("\n".join(piece), start, file, parsed.unread)
    for statement in statements:  # Python can read a label such as "Ann: ours"
        if isinstance(statement, ast.Expr | ast.AnnAssign) and _is_a_label(statement, lines):
            parsed.chat.append(Mistake(file, statement.lineno, _CHAT, is_warning=True))
        elif not _is_about_annotations(statement):
            parsed.statements.append(statement)
            for line in _drop_mentions(statement, source):
                parsed.chat.append(Mistake(file, line, _CHAT, is_warning=True))
    return parsed


def _is_about_annotations(statement: ast.stmt) -> bool:
    """A fork's files start with this line, and the workshop does the same without it."""
    is_an_import = isinstance(statement, ast.ImportFrom)
    return is_an_import and ast.unparse(statement) == "from __future__ import annotations"


def _drop_mentions(function: ast.stmt, source: str) -> list[int]:
    """Python takes "@MrSmith" above an @strategy for a decorator. Returns their lines."""
    decorators, lines = getattr(function, "decorator_list", []), []
    for each in decorators[:-1]:
        name = each.id if isinstance(each, ast.Name) else "strategy"
        if name != "strategy" and not re.search(rf"\b(def {name}\b|{name} *=)", source):
            decorators.remove(each)
            lines.append(each.lineno)
    return lines


def _is_a_label(statement: ast.stmt, lines: list[str]) -> bool:
    is_only_words = re.fullmatch(r"[\w :,-]+", lines[statement.lineno - 1].strip())
    return bool(is_only_words) and is_chat(lines[statement.lineno - 1])


def _parse_piece(text: str, start: int, file: str, unread: list[Unread]) -> list[ast.stmt]:
    try:
        return ast.increment_lineno(tree_of(text + "\n", file), start).body
    except SyntaxError as error:
        line = start + min(error.lineno or 1, text.rstrip().count("\n") + 1)
        what = explain(error).what
        what = re.sub(r"(?<=line )\d+", lambda number: str(start + int(number[0])), what)
        found = re.search(r"\bdef +(\w+)", text) or _NAME.search(text)
        name = found[found.lastindex or 0] if found else ""
        unread.append(Unread(text, Mistake(file, line, what, name)))
        return []
