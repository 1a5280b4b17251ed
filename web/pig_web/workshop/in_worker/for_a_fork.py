"""Turn a workshop text into something to paste into a fork."""

import ast
import json
import keyword
import re

from pig_web.game.catalogue import Defined
from pig_web.workshop.allowed import BUILT_INS, OURS
from pig_web.workshop.sandbox import Sandbox
from pig_web.workshop.texts import hash_of


def for_a_fork(box: Sandbox, shipped: Defined) -> tuple[str, str]:
    """Return the file to paste into, and the text, with its imports added and its ids made new."""
    text = box.text.strip() + "\n"
    nodes = [] if box.mistakes else list(ast.walk(ast.parse(text)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    names = _new_names(box, shipped, used)
    titles = [each.title for each in box.variants.values() if shipped.has_the_title_of(each)]
    edits: dict[ast.expr, str] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in names:
            edits[node] = names[node.id]
        if isinstance(node, ast.Constant) and node.value in titles:
            edits[node] = json.dumps(f"My {node.value!s}", ensure_ascii=False)
        # The workshop never evaluates an annotation, but a fork's Python may.
        note = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if note and ast.unparse(note) not in (*OURS, *BUILT_INS, "None"):
            edits[note] = repr(ast.unparse(note))
    lines = text.encode(errors="replace").splitlines(keepends=True)  # columns are counted in bytes
    for old in sorted(edits, key=lambda each: -each.col_offset):
        if old.lineno == old.end_lineno:
            line, new = lines[old.lineno - 1], edits[old].encode()
            lines[old.lineno - 1] = line[: old.col_offset] + new + line[old.end_col_offset :]
    text = b"".join(lines).decode()
    text = re.sub(r"(?<=\bdef )\w+", lambda name: names.get(name[0], name[0]), text)
    imports = "import math\n" if "math" in used else ""
    if ours := sorted(used & set(OURS)):
        imports += f"from pig_core import {', '.join(ours)}\n"
    return f"pig_core/{'variants' if box.variants else 'strategies'}.py", f"\n\n{imports}\n\n{text}"


def _new_names(box: Sandbox, shipped: Defined, used: set[str]) -> dict[str, str]:
    """Choose new names for the ids that the game has already. Each edit gets a different one."""
    taken = {*shipped.variants, *shipped.strategies}
    in_use = {*used, *taken, *box.variants, *box.strategies, *OURS, *BUILT_INS, *keyword.kwlist}
    names = {}
    for name in taken & {*box.variants, *box.strategies}:
        names[name], variant = f"my_{name}_{hash_of(box.source)[:4]}", box.variants.get(name)
        if variant and not shipped.has_the_title_of(variant):
            by_title = "_".join(re.findall(r"\w+", variant.title.lower()))
            if by_title.isidentifier() and by_title not in (*in_use, *names.values()):
                names[name] = by_title
    return names
