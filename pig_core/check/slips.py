"""Python that runs, but does not do what a beginner meant by it."""

import ast
from collections.abc import Iterator
from itertools import pairwise

Slip = tuple[ast.expr | ast.stmt, str]


def slips(function: ast.FunctionDef) -> Iterator[Slip]:
    for node in ast.walk(function):
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            yield from _number_as_a_test(node.test)
        if isinstance(node, ast.Compare):
            yield from _numbers_joined(node)
            yield from _never_among_the_dice(node)
            yield from _a_whole_roll(node)
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list):
                yield from _after_a_return(block)


def _number_as_a_test(test: ast.expr) -> Iterator[Slip]:
    """As in `if 1 or 6 in roll.faces`, or `if face == 1 or 6`."""
    if not isinstance(test, ast.BoolOp):
        return
    compared = [part for part in test.values if isinstance(part, ast.Compare)]
    numbers = [part for part in test.values if _is_a_number(part)]
    if compared and numbers:
        parts = [_like(compared[0], part) if part in numbers else part for part in test.values]
        right = ast.unparse(ast.BoolOp(test.op, parts))
        yield test, f"{ast.unparse(numbers[0])} alone tests nothing: write {right}"
    for part in test.values:
        yield from _number_as_a_test(part)


def _numbers_joined(compare: ast.Compare) -> Iterator[Slip]:
    """As in `(1 or 6) in roll.faces`."""
    for side in compare.left, *compare.comparators:
        if isinstance(side, ast.BoolOp) and all(map(_is_a_number, side.values)):
            parts: list[ast.expr] = [_with(compare, side, each) for each in side.values]
            right = ast.BoolOp(side.op, parts)
            yield compare, f"({ast.unparse(side)}) is just one number: write {ast.unparse(right)}"


def _never_among_the_dice(compare: ast.Compare) -> Iterator[Slip]:
    """As in `"6" in roll.faces`, or `(1, 6) in roll.faces`."""
    left, dice = compare.left, ast.unparse(compare.comparators[0])
    is_a_search = isinstance(compare.ops[0], ast.In | ast.NotIn)
    if isinstance(left, ast.Tuple | ast.List | ast.Set) and left.elts:
        if is_a_search and dice.endswith((".faces", ".previous")):
            each = [ast.unparse(_with(compare, left, number)) for number in left.elts]
            yield compare, f"each die is a single number: write {' or '.join(each)}"
        return
    listed = getattr(compare.comparators[0], "elts", [])
    is_a_die = isinstance(left, ast.Subscript) and ast.unparse(left.value).endswith(".faces")
    if is_a_die and any(isinstance(getattr(each, "value", None), str) for each in listed):
        yield compare, "the dice are numbers, not text: write them with no quotes"
    for text, other in (left, dice), (compare.comparators[0], ast.unparse(left)):
        is_text = isinstance(text, ast.Constant) and isinstance(text.value, str)
        if is_text and ".faces" in other and "str(" not in other and "label" not in other:
            value = ast.literal_eval(text)
            if value.isdecimal():
                right = _with(compare, text, ast.Constant(int(value)))
                yield compare, f"the dice are numbers, not text: write {ast.unparse(right)}"
            elif is_a_search and other.endswith(".faces"):
                yield compare, "the dice are numbers, even with labels: the first side is 1"


def _a_whole_roll(compare: ast.Compare) -> Iterator[Slip]:
    """As in `roll == Roll((1,))`."""
    for side in compare.comparators:
        if isinstance(side, ast.Call) and ast.unparse(side.func) == "Roll":
            yield compare, "a Roll holds the scores too: to test the dice, compare roll.faces"


def _after_a_return(block: list[ast.stmt]) -> Iterator[Slip]:
    for above, statement in pairwise(block):
        if always_returns(above) and isinstance(statement, ast.If):
            yield statement, "this test is never reached: move it above the return before it"


def always_returns(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If) and statement.orelse:
        return always_returns(statement.body[-1]) and always_returns(statement.orelse[-1])
    return isinstance(statement, ast.Return)


def _is_a_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _like(compare: ast.Compare, number: ast.expr) -> ast.Compare:
    """The same comparison, made with this number."""
    old = compare.left if _is_a_number(compare.left) else compare.comparators[-1]
    return _with(compare, old, number)


def _with(compare: ast.Compare, old: ast.expr, new: ast.expr) -> ast.Compare:
    left, *others = (new if side is old else side for side in [compare.left, *compare.comparators])
    return ast.Compare(left, compare.ops, others)
