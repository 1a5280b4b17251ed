"""Keep numbers, lists and text small.

The worker can be ended when it freezes, but running out of memory ends the whole tab. So whatever
can make something vast in one step is rewritten as a call, which looks first.
"""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from pig_core.require import RuleError

MAX_ITEMS, MAX_BITS = 100_000, 4096
_GROWING = {
    "Add": "add",
    "Mult": "mul",
    "Pow": "pow",
    "LShift": "lshift",
    "Mod": "mod",
    "BitOr": "or",
}
_PADDING = "center", "ljust", "rjust", "zfill"
_SIZED = str, bytes, list, tuple, set, frozenset, dict


def _require(small_enough: bool) -> None:
    if not small_enough:
        raise RuleError(
            f"this is too large for the workshop, which keeps to {MAX_ITEMS:,} items"
            " and about 1,000 digits. A fork has all of Python."
        )


def sized(value: Any) -> Any:
    """Return a value, unless it is too large."""
    if type(value) is int:
        _require(value.bit_length() <= MAX_BITS)
    elif isinstance(value, _SIZED):
        _require(len(value) <= MAX_ITEMS)
    return value


def narrow(spec: str) -> str:
    """Return a format, such as ">10", unless it asks for a huge width."""
    _require(not re.search(r"\d{4}", spec))
    return spec


def operate(name: str, left: Any, right: Any, in_place: bool = False) -> Any:
    """Do arithmetic such as `left * right`, unless the result would be too large."""
    if name == "mul":
        for items, times in (left, right), (right, left):
            if isinstance(times, int) and isinstance(items, _SIZED):
                _require(len(items) * times <= MAX_ITEMS)
    elif name == "mod" and isinstance(left, str | bytes):
        specs = "".join(re.findall(r"%[^a-zA-Z%]*", re.sub(r"\(.*?\)", "", str(left))))
        _require("*" not in narrow(specs))  # which takes the width from a value
    elif name in ("pow", "lshift") and isinstance(left, int) and isinstance(right, int):
        _require((right * (left.bit_length() - 1) if name == "pow" else right) <= MAX_BITS)
    operation = getattr(operator, f"__i{name}__" if in_place else f"__{name}__")
    return sized(operation(left, right))


def operate_on_item(name: str, holder: Any, key: Any, right: Any) -> None:
    holder[key] = operate(name, holder[key], right, in_place=True)


def method(owner: Any, name: str) -> Callable[..., Any]:
    """Return a method such as `join`, wrapped so that it refuses to make something too large."""
    bound = getattr(owner, name)

    def call(*given: Any, **named: Any) -> Any:
        _require(not isinstance(owner, type))
        if name == "format":
            _require_a_plain_format(owner)
            _require(
                owner.count("{") * sum(len(str(each)) for each in [*given, named]) <= MAX_ITEMS
            )
        elif name in _PADDING and given:
            _require(not isinstance(given[0], int) or given[0] <= MAX_ITEMS)
        elif name == "replace" and len(given) > 1:
            _require(len(owner) + owner.count(given[0]) * len(given[1]) <= MAX_ITEMS)
        elif given:
            parts = list(given[0])
            joined = sum(len(str(part)) + len(owner) for part in parts) if name == "join" else 0
            _require(max(joined, len(owner) + len(parts)) <= MAX_ITEMS)
            given = parts, *given[1:]
        return bound(*given, **named)

    return known_as(name, call)


def _require_a_plain_format(text: str) -> None:
    """Refuse a format that names an attribute, which would get past the list in allowed.py."""
    if re.search(r"\{[^{}:]*[.\[]|\{[^{}]*\{", text):
        raise RuleError("the workshop has no .format with a dot or brackets in {}: use an f-string")
    narrow("".join(re.findall(r":[^{}]*\}", text)))


def known_as(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Rename a function, so that Python's messages call it what its user did."""
    function.__name__ = function.__qualname__ = name
    return function


def _range(*ends: int) -> range:
    _require(not range(*ends)[MAX_ITEMS:])
    return range(*ends)


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return operate("pow", base, exp) if mod is None else pow(sized(base), sized(exp), sized(mod))


CHECKED_BUILT_INS = {"range": known_as("range", _range), "pow": known_as("pow", _pow)}
# Under names that no text can spell.
HELPERS = {f".{f.__name__}": f for f in (sized, narrow, operate, operate_on_item, method)}


class AddSizeChecks(ast.NodeTransformer):
    """Rewrites a text's syntax tree, so that `a * b` becomes `operate("mul", a, b)`, and so on."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = _GROWING.get(type(node.op).__name__)
        return _call(node, operate, ast.Constant(name), node.left, node.right) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        target, name = node.target, ast.Constant(_GROWING.get(type(node.op).__name__))
        if name.value and isinstance(target, ast.Subscript):
            call = _call(node, operate_on_item, name, target.value, target.slice, node.value)
            return ast.copy_location(ast.Expr(call), node)
        if name.value and isinstance(target, ast.Name):
            now = ast.Name(target.id, ast.Load())
            call = _call(node, operate, name, now, node.value, ast.Constant(True))
            return ast.copy_location(ast.Assign([target], call), node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if node.attr in ("extend", "join", "replace", "format", *_PADDING):
            return _call(node, method, node.value, ast.Constant(node.attr))
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        node.value = _call(node, sized, node.value)
        if node.format_spec:
            spec = _call(node, narrow, node.format_spec)
            node.format_spec = ast.JoinedStr([ast.FormattedValue(spec, -1, None)])
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _call(node, sized, node.value)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern must stay a literal


def _call(at: ast.AST, helper: Callable[..., Any], *given: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(f".{helper.__name__}", ast.Load()), list(given), [])
    return ast.copy_location(call, at)
