"""Find pitfalls: Python that runs, but does not do what a beginner meant by it."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

Pitfall = tuple[ast.expr | ast.stmt, str]


def pitfalls(function: ast.FunctionDef, dice_count: int | None) -> Iterator[Pitfall]:
    """Yield each pitfall in a function, with advice. `dice_count` is None if it is not known."""
    for node in ast.walk(function):
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            yield from _number_as_a_test(node.test, dice_count)
        if isinstance(node, ast.Compare):
            yield from _numbers_joined(node, dice_count)
            yield from _never_among_the_dice(node)
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list):
                yield from _after_a_return(block, node)


def _number_as_a_test(test: ast.expr, dice_count: int | None) -> Iterator[Pitfall]:
    """Find a number used as a test, as in `if 1 or 6 in roll.faces` or `if face == 1 or 6`."""
    if not isinstance(test, ast.BoolOp):
        return
    compared = [part for part in test.values if isinstance(part, ast.Compare)]
    numbers = [part for part in test.values if _is_a_number(part) or _is_a_die(part)]
    searches = [part for part in compared if re.fullmatch(r"\d+ in \w+\.faces", ast.unparse(part))]
    is_and = isinstance(test.op, ast.And)
    if compared and numbers:
        model = min(compared, key=lambda part: abs(part.col_offset - numbers[0].col_offset))
        others = [part for part in test.values if part not in (model, *numbers)]
        alike = [_like(model, part) for part in test.values if part not in others]
        meant = _joined(alike, test.op, dice_count)
        right = ast.unparse(ast.BoolOp(test.op, [meant, *others]) if others else meant)
        yield test, f"{ast.unparse(numbers[0])} alone tests nothing: write {right}"
    elif is_and and dice_count == 1 and len({*map(ast.unparse, searches)}) > 1:
        yield test, f"one die can't be both: write {' or '.join(map(ast.unparse, searches))}"
    for part in test.values:
        yield from _number_as_a_test(part, dice_count)


def _numbers_joined(compare: ast.Compare, dice_count: int | None) -> Iterator[Pitfall]:
    """Find numbers joined by `or` or `and`, as in `(1 or 6) in roll.faces`."""
    for operand in compare.left, *compare.comparators:
        if isinstance(operand, ast.BoolOp) and all(map(_is_a_number, operand.values)):
            tests = [_with(compare, operand, each) for each in operand.values]
            right = ast.unparse(_joined(tests, operand.op, dice_count))
            yield compare, f"({ast.unparse(operand)}) is just one number: write {right}"


def _joined(tests: list[ast.Compare], typed: ast.boolop, dice_count: int | None) -> ast.expr:
    """Join these tests with the word that was meant, which may not be the one that was typed.

    People say "1 and 6 lose" and "not 1 or 6", where Python needs the other word.
    """
    test, number, faces = tests[0].ops[0], tests[0].left, tests[0].comparators[0]
    if isinstance(test, ast.In) and len({*map(ast.unparse, tests)}) == 1:  # as in "6 and 6"
        count = ast.Call(ast.Attribute(faces, "count", ast.Load()), [number], [])
        return ast.Compare(count, [ast.Eq()], [ast.Constant(len(tests))])
    if _is_a_die(number) and ast.unparse(number) != ast.unparse(tests[-1].left):  # of two dice
        return ast.BoolOp(typed, [*tests])
    if isinstance(test, ast.NotEq | ast.NotIn):
        return ast.BoolOp(ast.And(), [*tests])
    has_too_few_dice = dice_count and dice_count < len(tests)
    if isinstance(test, ast.Eq) or (isinstance(test, ast.In) and has_too_few_dice):
        return ast.BoolOp(ast.Or(), [*tests])
    return ast.BoolOp(typed, [*tests])


def _never_among_the_dice(compare: ast.Compare) -> Iterator[Pitfall]:
    """Find a search for what no die can be, as in `"6" in roll.faces` or `(1, 6) in roll.faces`."""
    left, faces = compare.left, ast.unparse(compare.comparators[0])
    is_a_search = isinstance(compare.ops[0], ast.In | ast.NotIn)
    if isinstance(left, ast.Tuple | ast.List | ast.Set) and left.elts:
        if is_a_search and faces.endswith((".faces", ".previous")):
            right = _joined([_with(compare, left, each) for each in left.elts], ast.Or(), None)
            yield compare, f"each die is a single number: write {ast.unparse(right)}"
        return
    listed = getattr(compare.comparators[0], "elts", [])
    if _is_a_die(left) and any(isinstance(getattr(each, "value", None), str) for each in listed):
        yield compare, "the dice are numbers, not text: write them with no quotes"
    for text, other in (left, faces), (compare.comparators[0], ast.unparse(left)):
        is_text = isinstance(text, ast.Constant) and isinstance(text.value, str)
        if is_text and ".faces" in other and "str(" not in other and "label" not in other:
            value = ast.literal_eval(text)
            if value.isdecimal():
                fixed = _with(compare, text, ast.Constant(int(value)))
                yield compare, f"the dice are numbers, not text: write {ast.unparse(fixed)}"
            elif is_a_search and other.endswith(".faces"):
                yield compare, "the dice are numbers, even with labels: the first side is 1"


def _after_a_return(block: list[ast.stmt], holder: ast.AST) -> Iterator[Pitfall]:
    """Find a line that is never reached, because the line above it always returns."""
    for above, statement in pairwise(block):
        if not always_returns(above):
            continue
        if isinstance(holder, ast.If) and isinstance(statement, ast.If | ast.Return | ast.Assign):
            what = f"this is never reached, as it is inside the if on line {holder.lineno}"
            yield statement, f"{what}. Outdent it and what follows, to line up with that if"
        elif isinstance(holder, ast.If) or isinstance(statement, ast.If):
            yield statement, f"this is never reached: move it above line {above.lineno}"


def always_returns(statement: ast.stmt) -> bool:
    """Return whether this statement ends in a `return`, whichever way it goes."""
    if isinstance(statement, ast.If) and statement.orelse:
        return always_returns(statement.body[-1]) and always_returns(statement.orelse[-1])
    return isinstance(statement, ast.Return)


def _is_a_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _is_a_die(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith(".faces")


def _like(compare: ast.Compare, number: ast.expr) -> ast.Compare:
    """Return the same comparison, made with this number in place of its own."""
    if number is compare:
        return compare
    if _is_a_die(number):
        return _with(compare, compare.left, number)
    old = compare.left if _is_a_number(compare.left) else compare.comparators[-1]
    is_a_roll = isinstance(old, ast.Tuple) and isinstance(compare.ops[0], ast.Eq | ast.NotEq)
    return _with(compare, old, ast.Tuple([number], ast.Load()) if is_a_roll else number)


def _with(compare: ast.Compare, old: ast.expr, new: ast.expr) -> ast.Compare:
    """Return a copy of the comparison with one of its operands replaced."""
    left, *others = (new if each is old else each for each in [compare.left, *compare.comparators])
    return ast.Compare(left, compare.ops, others)
