"""Parse a text, unless it is nested too deeply.

Python's parser and compiler recurse, and in a browser too deep a stack ends the page.
"""

import ast
import contextlib
import io
import re
import tokenize
import warnings
from collections import Counter

_MAX_BRACKETS, _MAX_CHAIN, _MAX_DEPTH = 20, 200, 70
TOO_DEEP = "this is nested too deeply for the workshop: break it into steps"


def parse_safely(source: str, file: str = "") -> ast.Module:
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
        raise _error(TOO_DEEP, max(getattr(node, "lineno", 1) for node in level))
    return tree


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
            if len(runs) - 1 > _MAX_BRACKETS or sum(runs) > _MAX_CHAIN or chained > _MAX_DEPTH:
                raise _error(TOO_DEEP, line)


def _error(message: str, line: int) -> SyntaxError:
    return SyntaxError(message, (None, line, 1, ""))
