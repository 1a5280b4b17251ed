"""List the part of Python that the workshop runs. Whatever is not listed here is refused.

Text can reach only the objects that sandbox.py names, and only these attributes of them, none of
which leads to a module, a frame, a class's insides or a way to set an attribute.
"""

import ast
from collections.abc import Iterator

from pig_core import Board, Position, Roll
from pig_core.check.mistakes import NO_MEMORY, NO_RANDOM, no_such_field
from pig_core.check.reading import is_a_strategy

SYNTAX = """
FunctionDef Lambda arguments arg keyword Return Assign AugAssign AnnAssign NamedExpr Expr Pass
If IfExp For While Break Continue Assert Import ImportFrom alias
Match match_case MatchValue MatchSingleton MatchSequence MatchStar MatchOr MatchAs
BoolOp BinOp UnaryOp Compare Call Name Attribute Subscript Slice Starred Constant
List Tuple Set Dict ListComp SetComp DictComp GeneratorExp comprehension JoinedStr FormattedValue
""".split()  # noqa: SIM905
BUILT_INS = """
abs all any bin bool chr dict divmod enumerate filter float frozenset int isinstance len list map
max min next ord pow print range repr reversed round set sorted str sum tuple zip
""".split()  # noqa: SIM905
OURS = """
BUST WIPE Board Outcome Position Roll add end_turn equal_turns last_turn rounds strategy variant
""".split()  # noqa: SIM905
MATH = """
ceil floor trunc fabs sqrt isqrt exp log log2 log10 pow sin cos tan tanh hypot gcd lcm prod fsum
comb perm factorial isclose pi e tau inf
""".split()  # noqa: SIM905
ATTRIBUTES = """
faces previous turn_total rolls memory score opponent_score target variant others round scores next
id title dice sides weights labels points must_roll say
append clear copy count extend index insert pop remove reverse sort
get items keys values setdefault update popitem fromkeys
add discard union intersection difference symmetric_difference issubset issuperset isdisjoint
join split rsplit splitlines partition strip lstrip rstrip removeprefix removesuffix replace format
lower upper capitalize swapcase center ljust rjust zfill find rfind startswith endswith
isdigit isnumeric isdecimal isalpha isalnum isspace isupper islower is_integer bit_length
""".split()  # noqa: SIM905

_OUR_MODULES = "pig_core", "pig_core.rules", "pig_core.players", "pig_core.endings"
_MODULES = {"math": MATH, **dict.fromkeys(_OUR_MODULES, OURS)}
_FORK = "A fork has all of Python."
_SPOKEN = {"ClassDef": "class", "Delete": "del", "TryStar": "try", "ExceptHandler": "except"}
_SPOKEN |= {"MatchClass": "this pattern", "MatchMapping": "this pattern", "withitem": "with"}
_SPOKEN |= {"YieldFrom": "yield", "TypeAlias": "type", "TypeVar": "[T]"}
_SPOKEN |= dict.fromkeys(["TemplateStr", "Interpolation"], 't"..."')
_SPOKEN |= dict.fromkeys(["AsyncFunctionDef", "AsyncFor", "AsyncWith", "comprehension"], "async")


def refusals(statement: ast.stmt, is_for_a_strategy: bool) -> Iterator[tuple[int, str]]:
    """Go through the lines of a statement that are not allowed, each with the reason."""
    for node in ast.walk(statement):
        if why := _refusal(node, statement):
            if why == NO_RANDOM and is_for_a_strategy:
                why = NO_MEMORY
            yield getattr(node, "lineno", statement.lineno), why


def _refusal(node: ast.AST, statement: ast.stmt) -> str:
    """Return why this one piece of syntax is not allowed, or "" if it is."""
    kind = type(node).__name__
    is_symbol = isinstance(
        node, ast.operator | ast.boolop | ast.unaryop | ast.cmpop | ast.expr_context
    )
    if (kind not in SYNTAX and not is_symbol) or getattr(node, "is_async", False):
        return f"the workshop does not run `{_SPOKEN.get(kind, kind.lower())}`. {_FORK}"
    if isinstance(node, ast.Import | ast.ImportFrom):
        return _import_refusal(node)
    if isinstance(node, ast.Attribute):
        return _attribute_refusal(node, statement)
    for name in (getattr(node, field, None) for field in ("id", "name", "arg", "asname")):
        if isinstance(name, str) and name.startswith("__"):
            return f"the workshop has no names that start with two underscores. {_FORK}"
    return ""


def _import_refusal(node: ast.Import | ast.ImportFrom) -> str:
    module = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
    for name in (each.name for each in node.names):
        if "random" in (module, name):
            return NO_RANDOM
        if not (
            name in (*_MODULES[module], "*")
            if module in _MODULES
            else (module, name) == ("", "math")
        ):
            return f"the workshop can't import {'.'.join(filter(None, [module, name]))}. {_FORK}"
    return ""


def _attribute_refusal(node: ast.Attribute, statement: ast.stmt) -> str:
    if not isinstance(node.ctx, ast.Load):
        return f".{node.attr} can be read but not changed: return what should happen. {_FORK}"
    if node.attr in ATTRIBUTES or node.attr in MATH:
        return ""
    owner = getattr(node.value, "id", "")
    if owner == "random":
        return NO_RANDOM
    if owner == "board" and not node.attr.startswith("_"):
        return no_such_field(Board, node.attr)
    if isinstance(statement, ast.FunctionDef) and not node.attr.startswith("_"):
        first = [each.arg for each in statement.args.args[:1] if statement.decorator_list]
        if owner in (*first, "roll", "position"):
            is_a_position = owner == "position" or is_a_strategy(statement)
            return no_such_field(Position if is_a_position else Roll, node.attr)
    return f"the workshop has no .{node.attr}. {_FORK}"
