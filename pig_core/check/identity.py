"""Find `is` between numbers, where `==` was meant.

It seems to work, as Python keeps one copy of each small number. But it fails for large ones, and
where that begins differs from one Python to another.
"""

import ast
from collections.abc import Iterator
from dataclasses import fields

from pig_core.endings import Board
from pig_core.rules import Position, Roll

# In this file a tuple or a list of numbers, such as the dice, counts as a number too.
_FIELDS = {each.name for kind in (Roll, Position, Board) for each in fields(kind)} - {"variant"}
_FIELDS |= {"dice", "sides", "points"}  # of a rule set, and of what `add` returns
_GIVE_NUMBERS = {"abs", "divmod", "float", "int", "len", "ord", "pow", "range", "round", "sum"}
_GIVE_NUMBERS |= {"ceil", "count", "floor", "gcd", "index", "isqrt", "sqrt"}
_PASS_THEM_ON = {"enumerate", "list", "max", "min", "reversed", "set", "sorted", "tuple", "zip"}
_ONE_OF_A_KIND = "None", "True", "False", "BUST", "WIPE", "object()"

_Variable = tuple[str, str]  # the function that it belongs to, if any, and its name


def is_for_equals(tree: ast.Module) -> Iterator[tuple[ast.stmt, int, str]]:
    """Yield each such mistake: the top-level statement that has it, its line and its message."""
    if not any(isinstance(node, ast.Is | ast.IsNot) for node in ast.walk(tree)):
        return
    values = _Values(tree)
    for statement in tree.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.Compare) and (tests := _meant(node, values)) != node.ops:
                meant = ast.unparse(ast.Compare(node.left, tests, node.comparators))
                what = "`is` can't compare numbers, as two equal ones may be different objects"
                yield statement, node.lineno, f"{what}: write {meant}"


def _meant(compare: ast.Compare, values: "_Values") -> list[ast.cmpop]:
    """Return the comparison's operators, with == or != for each `is` that has a number."""
    tests, operands = list(compare.ops), [compare.left, *compare.comparators]
    for at, test in enumerate(compare.ops):
        sides = operands[at : at + 2]
        if any(map(values.is_a_number, sides)) and not any(map(values.is_one_of_a_kind, sides)):
            if isinstance(test, ast.Is):
                tests[at] = ast.Eq()
            elif isinstance(test, ast.IsNot):
                tests[at] = ast.NotEq()
    return tests


class _Values:
    """Tells which expressions in a file are numbers, by what each variable is ever given."""

    def __init__(self, tree: ast.Module) -> None:
        self._variables = dict(_variables(tree))
        self._given: dict[_Variable, list[ast.expr]] = {}
        for target, value in _assignments(tree):
            self._given.setdefault(self._variables[target], []).append(value)
        self._numbers: set[_Variable] = set()
        while found := self._more_numbers():  # as one variable may be given another
            self._numbers |= found

    def _more_numbers(self) -> set[_Variable]:
        """Return the variables that are given a number, and are not yet known to be numbers."""
        others = self._given.keys() - self._numbers
        return {each for each in others if any(map(self.is_a_number, self._given[each]))}

    def is_a_number(self, node: ast.AST) -> bool:
        """Return whether this expression gives a number, as far as its text shows."""
        match node:
            case ast.Constant(value):
                return type(value) in (int, float)
            case ast.Name():
                return self._variables[node] in self._numbers
            case ast.Attribute(attr=name):
                return name in _FIELDS
            case ast.UnaryOp(op):
                return not isinstance(op, ast.Not)
            case ast.Subscript(value) | ast.NamedExpr(value=value) | ast.ListComp(value):
                return self.is_a_number(value)
            case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
                return self.is_a_number(one) or self.is_a_number(other)
            case ast.Tuple(parts) | ast.List(parts) | ast.Dict(_, parts) | ast.BoolOp(_, parts):
                return bool(parts) and all(map(self.is_a_number, parts))
            case ast.Call(function, arguments):
                name = ast.unparse(function).rpartition(".")[2]
                if name in _PASS_THEM_ON:
                    return any(map(self.is_a_number, arguments))
                if isinstance(function, ast.Attribute) and name in ("get", "pop"):
                    return self.is_a_number(function.value)
                return name in _GIVE_NUMBERS or self.is_a_number(function)
        return False

    def is_one_of_a_kind(self, node: ast.expr) -> bool:
        """Return whether this is what `is` is meant for, such as None, or a name for that."""
        given = self._given.get(self._variables[node]) if isinstance(node, ast.Name) else None
        return all(ast.unparse(value) in _ONE_OF_A_KIND for value in given or [node])


def _variables(tree: ast.Module) -> Iterator[tuple[ast.AST, _Variable]]:
    """Yield each name, parameter and function, with the variable that it stands for."""
    for statement in tree.body:
        nodes, owner = list(ast.walk(statement)), getattr(statement, "name", "")
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for node in nodes:
            match node:
                case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                    yield node, (owner if name in own else "", name)


def _assignments(tree: ast.Module) -> Iterator[tuple[ast.AST, ast.expr]]:
    """Yield each name or parameter with a value that it gets, and each function with a result."""
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    yield from _unpacked(target, value)
            case ast.AnnAssign() | ast.AugAssign() | ast.NamedExpr() if node.value:
                yield from _unpacked(node.target, node.value)
            case ast.For(target, value) | ast.comprehension(target, value):
                yield from _unpacked(target, value)
            case ast.arguments(args=parameters, defaults=defaults):
                yield from zip(reversed(parameters), reversed(defaults), strict=False)
            case ast.Call(ast.Name(name), arguments, keywords) if name in functions:
                parameters = functions[name].args.args
                yield from zip(parameters, arguments, strict=False)
                yield from ((p, k.value) for p in parameters for k in keywords if k.arg == p.arg)
            case ast.FunctionDef():
                returns = (each for each in ast.walk(node) if isinstance(each, ast.Return))
                yield from ((node, each.value) for each in returns if each.value)


def _unpacked(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.AST, ast.expr]]:
    """Yield each name in a target such as `a, b`, with its own part of the value if that shows."""
    if isinstance(target, ast.Name):
        yield target, value
    elif isinstance(target, ast.Tuple | ast.List):
        parts = value.elts if isinstance(value, ast.Tuple) else [value] * len(target.elts)
        for each, part in zip(target.elts, parts, strict=False):
            yield from _unpacked(each, part)
