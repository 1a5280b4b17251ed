"""Build the workshop's editor, and collect the texts that it offers to start from."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from pig_game.build.npm import run_node
from pig_game.menu import Menu
from pig_game.project import CORE, HERE, INSTALLED, ROOT, WEB, cached, digest, text_of

_COOKBOOK = HERE / "cookbook.md" if INSTALLED else ROOT / "docs/cookbook.md"
_EDITOR = WEB / "pig_web/workshop/editor"
_OPTIONS = "--bundle --minify --format=esm --target=safari16.4,chrome111,firefox121"
_OPTIONS += " --loader:.css=text --loader:.html=text --legal-comments=none --log-level=error"


def editor(node_modules: Path, menu: Menu) -> bytes:
    """Bundle the editor into one script, with the examples at its end."""
    sources = sorted(_EDITOR.glob("[!.]*"))

    def bundle(folder: Path) -> None:
        entry, esbuild = _EDITOR / "editor.js", node_modules / "esbuild-wasm/bin/esbuild"
        done = run_node(
            "bundling the editor", esbuild, entry, *_OPTIONS.split(), NODE_PATH=node_modules
        )
        (folder / "editor.js").write_text(done, "utf-8", newline="\n")

    key = digest(
        node_modules.parent.name.encode(), _OPTIONS.encode(), *map(Path.read_bytes, sources)
    )
    script = (cached(f"editor-{key}", bundle) / "editor.js").read_bytes()
    titles = {entry["id"]: entry["title"] for entry in menu["variants"]}
    return script + f"pig.examples = {json.dumps(json.dumps(examples(titles)))};\n".encode()


def examples(titles: dict[str, str], folder: Path = CORE) -> dict[str, tuple[str, str, str]]:
    """Return each example's group, title and text, by key. A rule set's key is its id."""
    found = {}
    for name, text in _functions(folder / "variants.py"):
        if name in titles:
            found[name] = "The game’s rule sets", titles[name], text
    book = text_of(_COOKBOOK) if _COOKBOOK.exists() else ""
    for number, text in enumerate(re.findall(r"(?s)```python\n(.*?)```", book)):
        if title := re.search(r'@variant\("(.+?)"', text):
            found[f"cookbook {number}"] = "Rules from the cookbook", title[1], text
        else:
            found[f"cookbook {number}"] = "Strategies", "Two to compare", text
    for name, text in _functions(folder / "strategies.py"):
        found[f"strategy {name}"] = "Strategies", name, text
    return found


def _functions(file: Path) -> Iterator[tuple[str, str]]:
    """Go through a file's decorated functions, each with whatever else it needs from that file."""
    source = text_of(file)
    lines, statements = source.splitlines(keepends=True), ast.parse(source).body
    defining = {name: each for each in statements for name in _defined(each)}

    def text(statement: ast.stmt, decorated: bool) -> str:
        above = getattr(statement, "decorator_list", []) if decorated else []
        return "".join(lines[min(n.lineno for n in [statement, *above]) - 1 : statement.end_lineno])

    for function in statements:
        if isinstance(function, ast.FunctionDef) and function.decorator_list:
            needed: list[ast.stmt] = [function]
            for statement in needed:
                names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
                needed += {defining[name] for name in names & defining.keys()} - set(needed)
            parts = (text(each, each is function) for each in statements if each in needed)
            yield function.name, "\n\n".join(parts)


def _defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Assign):
        return [ast.unparse(target) for target in statement.targets]
    return [statement.name] if isinstance(statement, ast.FunctionDef) else []
