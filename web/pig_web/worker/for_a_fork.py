"""A text as something to paste into a fork."""

import ast
import re

from pig_web.catalogue import has_a_shipped_title
from pig_web.ports import Defined
from pig_web.workshop.allowed import BUILT_INS, OURS
from pig_web.workshop.sandbox import Sandbox


def for_a_fork(box: Sandbox, shipped: Defined) -> tuple[str, str]:
    """The file that it goes at the end of, and the text, with its imports and with new names."""
    file = "variants" if box.variants else "strategies"
    nodes = list(ast.walk(box.tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    lines = box.source.splitlines(keepends=True)
    _quote_unknown_annotations(lines, nodes)
    for chat in box.parsed.chat:
        lines[chat.line - 1] = f"# {lines[chat.line - 1]}"
    for variant in box.variants.values():
        if has_a_shipped_title(variant, shipped):
            _retitle(lines, variant.rule.__code__.co_firstlineno - 1, variant.title)
    taken = box.variants.keys() & shipped.variants.keys()
    taken |= box.strategies.keys() & shipped.strategies.keys()
    in_use = {*used, *shipped.variants, *shipped.strategies, *box.variants, *box.strategies}
    for name in taken:
        new = f"my_{name}"
        while new in in_use:
            new = f"my_{new}"
        for node in nodes:
            if name in (getattr(node, "id", None), getattr(node, "name", None)):
                at = getattr(node, "lineno", 1) - 1
                lines[at] = _renamed(lines[at], name, new)
    imports = ["import math\n"] if "math" in used else []
    if ours := sorted(used & set(OURS)):
        imports.append(f"from pig_core import {', '.join(ours)}\n")
    # That line is allowed only at the top of a file.
    text = "".join(lines).replace("from __future__ import annotations\n", "").lstrip("\n")
    if imports:
        text = "".join(imports) + "\n\n" + text
    return f"pig_core/{file}.py", "\n\n" + text


def _quote_unknown_annotations(lines: list[str], nodes: list[ast.AST]) -> None:
    """The workshop never evaluates one, but a fork's Python may."""
    found = [getattr(node, field, None) for node in nodes for field in ("annotation", "returns")]
    for note in sorted(filter(None, found), key=lambda each: -each.col_offset):
        is_known = ast.unparse(note) in (*OURS, *BUILT_INS) or isinstance(note, ast.Constant)
        if not is_known and note.lineno == note.end_lineno:
            line, quoted = lines[note.lineno - 1].encode(), repr(ast.unparse(note)).encode()
            line = line[: note.col_offset] + quoted + line[note.end_col_offset :]
            lines[note.lineno - 1] = line.decode()


def _retitle(lines: list[str], decorator: int, title: str) -> None:
    for at in range(decorator, len(lines)):
        if title in lines[at]:
            lines[at] = lines[at].replace(title, f"My {title}", 1)
            return


def _renamed(line: str, old: str, new: str) -> str:
    outside_quotes = rf"""("[^"]*"|'[^']*')|(?<![.\w]){old}\b"""
    return re.sub(outside_quotes, lambda found: found[1] or new, line)
