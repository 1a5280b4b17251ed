"""Turn text into statements, so that one pupil's typo costs only that pupil's function."""

import ast
import contextlib
import io
import re
import tokenize
import warnings
from collections import Counter

from pig_core.check.mistakes import Mistake, explain

MAX_LENGTH = 20_000  # characters
# Python's parser and compiler recurse, and in a browser too deep a stack ends the page.
_MAX_BRACKETS, _MAX_CHAIN, _MAX_DEPTH = 20, 200, 70
_TOO_DEEP = "this is nested too deeply for the workshop: break it into steps"


def parse(source: str, file: str) -> tuple[list[ast.stmt], list[Mistake]]:
    if len(source) > MAX_LENGTH + 1:
        return [], [too_long(file, len(source))]
    with contextlib.suppress(SyntaxError):
        return _parse(source, file), []
    statements, mistakes = [], []
    # A piece starts at each @ or def at the left edge, unless an @ line is just above.
    starts = [
        found.start() for found in re.finditer(r"(?m)^(?:@.*\n(?:\s*\n)*)*(?:@|def )", source)
    ]
    for start, end in zip([0, *starts], [*starts, len(source)], strict=True):
        piece = "\n" * source.count("\n", 0, start) + source[start:end]
        try:
            statements += _parse(piece, file)
        except SyntaxError as error:
            name = re.search(r"(?m)^def (\w+)", piece)
            line = min(error.lineno or 1, piece.rstrip().count("\n") + 1)
            what = _TOO_DEEP if error.msg == _TOO_DEEP else explain(error).what
            mistakes.append(Mistake(file, line, what, name[1] if name else ""))
    return statements, mistakes


def too_long(file: str, length: int) -> Mistake:
    what = f"this has {length:,} characters, and the workshop takes {MAX_LENGTH:,}"
    return Mistake(file, 1, what)


def _parse(source: str, file: str) -> list[ast.stmt]:
    if invalid := re.search(r"[\x00\ud800-\udfff]", source):
        line = source.count("\n", 0, invalid.start()) + 1
        raise _error(f"invalid character U+{ord(invalid[0]):04X}", line)
    _require_shallow_text(source)
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source, file)
    level: list[ast.AST] = [tree]
    for _ in range(_MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise _error(_TOO_DEEP, max(getattr(node, "lineno", 1) for node in level))
    return tree.body


def _require_shallow_text(source: str) -> None:
    runs = [0]  # in each open bracket, the tokens since its last comma
    elifs: Counter[int] = Counter()  # by column
    lambdas = 0
    with contextlib.suppress(tokenize.TokenError, IndentationError):  # the parser stops there too
        tokens = tokenize.generate_tokens(io.StringIO(source).readline)
        for kind, text, (line, column), _, _ in tokens:
            if text == ",":
                runs[-1] = 0
            elif kind not in (tokenize.NL, tokenize.COMMENT):
                runs[-1] += 1
            lambdas += text == "lambda"
            if kind == tokenize.NEWLINE:
                runs, lambdas = [0], 0
            elif kind == tokenize.OP and text in "([{":
                runs.append(0)
            elif kind == tokenize.OP and text in ")]}" and len(runs) > 1:
                runs.pop()
            elif text == "if" and runs == [1]:
                elifs[column] = 0
            elif text == "elif" and runs == [1]:
                elifs[column] += 1
            chained = lambdas + elifs[column] + (column // 2 if runs == [1] else 0)
            if len(runs) > _MAX_BRACKETS or sum(runs) > _MAX_CHAIN or chained > _MAX_DEPTH:
                raise _error(_TOO_DEEP, line)


def _error(message: str, line: int) -> SyntaxError:
    return SyntaxError(message, (None, line, 1, ""))
