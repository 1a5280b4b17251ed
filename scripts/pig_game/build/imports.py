"""Find the imports in Python source. This file also runs in Pyodide, on its standard library."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_BY_NAME = re.compile(r"""\b(?:import_module|__import__)\(\s*["']([\w.]+)["']""")
_NEVER_TRUE = re.compile(r"__name__ == '__main__'|(typing\.)?TYPE_CHECKING|False")


class Import(NamedTuple):
    module: str
    line: int
    lazy: bool = False  # inside a function
    optional: bool = False  # guarded, or a name that may not be a module


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def find_imports(source: str, path: str, skip: Collection[str] = ()) -> list[Import]:
    """List every import, except those in the functions that `skip` names."""
    package = path.split("/")[:-1]

    def walk(node: ast.AST, lazy: bool, optional: bool) -> Iterator[Import]:
        if isinstance(node, ast.Import):
            yield from (Import(name.name, node.lineno, lazy, optional) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) + 1 - node.level] if node.level else []
            module = ".".join([*parents, *filter(None, [node.module])])
            yield Import(module, node.lineno, lazy, optional)
            yield from (Import(f"{module}.{n.name}", node.lineno, lazy, True) for n in node.names)
        elif isinstance(node, ast.If) and _NEVER_TRUE.fullmatch(ast.unparse(node.test)):
            for child in node.orelse:
                yield from walk(child, lazy, optional)
        elif getattr(node, "name", "") not in skip:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                # A function starts afresh: its own unguarded imports run whenever it is called.
                lazy, optional = True, False
            if isinstance(node, ast.If):  # in a function, most branches are taken sooner or later
                optional = optional or not lazy or "platform" in ast.unparse(node.test)
            optional = optional or isinstance(node, ast.Try)
            for block in ("body", "orelse", "finalbody", "handlers", "cases"):
                for child in getattr(node, block, ()):
                    yield from walk(child, lazy, optional)

    by_name = [
        Import(found[1], source.count("\n", 0, found.start()) + 1, True, True)
        for found in _BY_NAME.finditer(source)
    ]
    return [*walk(ast.parse(source, path), False, False), *by_name]
