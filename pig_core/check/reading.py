"""Read the source of rules and strategies, for mistakes that running them would never show."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pig_core.check.identity import is_for_equals
from pig_core.check.mistakes import A_POSITION_HAS, NO_RANDOM, Mistake
from pig_core.check.names import names_defined_by, names_used_by, reach
from pig_core.check.pitfalls import pitfalls

_Function = ast.FunctionDef | ast.Lambda


class _Finding(NamedTuple):
    """Something wrong with one node of the syntax tree."""

    node: ast.expr | ast.stmt
    what: str
    is_warning: bool = False


def read(tree: ast.Module, file: str) -> list[Mistake]:
    """Return the mistakes and warnings that show in this file's syntax tree."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    change_the_dice = {n for s in tree.body if _changes_the_dice(s) for n in names_defined_by(s)}
    mistakes = set()

    def note(name: str, findings: Iterator[_Finding]) -> None:
        for node, what, is_warning in findings:
            mistakes.add(Mistake(file, node.lineno, what, name, is_warning=is_warning))

    note("", _forgotten_at_sign(tree))
    note("", _loose_ending(tree))
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            if is_a_strategy(function):
                note(function.name, _arguments(function))
            else:
                note(function.name, _forgotten_return(function))
                note(function.name, _use_of_random(function))
            note(function.name, _pasted_inside(function))
            count = _dice_count(_decorator(function))
            if change_the_dice and change_the_dice & reach([function.name], tree.body):
                count = None
            found = pitfalls(function, count)
            note(function.name, (_Finding(*each, is_warning=True) for each in found))
            note(function.name, _loose_ending(function))
            if function.name not in used:  # or a rule set with an ending may be calling it
                note(function.name, _past_the_target(function))
            note(function.name, _comparisons(function, count, is_called=function.name in used))
    for statement, line, what in is_for_equals(tree):
        mistakes |= {Mistake(file, line, what, name) for name in _users_of(statement, tree)}
    return sorted(mistakes)


def _users_of(statement: ast.stmt, tree: ast.Module) -> list[str]:
    """Name the rules, holds, endings and strategies that rest on a statement, such as a helper."""
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    options = [word for each in functions for word in getattr(_decorator(each), "keywords", ())]
    given = [part for word in options for part in getattr(word.value, "values", [word.value])]
    holds_and_endings = {part.id for part in given if isinstance(part, ast.Name)}  # and buttons
    holds_and_endings &= {each.name for each in functions}
    defined = names_defined_by(statement)
    names = []
    for function in functions:
        if _decorator(function) or function.name in holds_and_endings:
            used = reach(names_used_by(function) - holds_and_endings, tree.body)
            if function is statement or used & defined:
                names.append(function.name)
    return names or [getattr(statement, "name", "")]


def _callee(node: ast.AST) -> str:
    """Return "add" for `add(5)` or for `add` alone, and "" for anything but a name or its call."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else ""


def _decorator(function: ast.FunctionDef) -> ast.expr | None:
    """Return the function's @variant(...) or @strategy, if it has one."""
    return next((d for d in function.decorator_list if _callee(d) in ("variant", "strategy")), None)


def is_a_strategy(function: ast.AST) -> bool:
    return any(_callee(each) == "strategy" for each in getattr(function, "decorator_list", ()))


def _arguments(function: ast.FunctionDef) -> Iterator[_Finding]:
    """Find a strategy that does not take exactly one argument."""
    given = function.args
    count = len(given.posonlyargs) + len(given.args)
    what = f"a strategy takes one argument: write def {function.name}(position):"
    what += f" and use {A_POSITION_HAS}"
    if count - len(given.defaults) > 1 or not (count or given.vararg):
        yield _Finding(function, what)
    elif len(given.args) > 1 and given.args[0].arg not in map(_callee, ast.walk(function)):
        yield _Finding(function, what, is_warning=True)  # it looks only at its defaults


def _own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    """Yield a function's nodes, without those of the functions inside it."""
    for child in ast.iter_child_nodes(function):
        if not isinstance(child, _Function):
            yield child
            yield from _own_nodes(child)


def _forgotten_at_sign(tree: ast.Module) -> Iterator[_Finding]:
    """Find `variant(...)` or `strategy` on a line of its own, where the @ was left out."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and (name := _callee(node.value)):
            bare = isinstance(node.value, ast.Name) or not getattr(node.value, "args", ())
            if name == "variant" or (name == "strategy" and bare):
                yield _Finding(node, f"this registers nothing: put an @ before {name}")


def _loose_ending(holder: ast.Module | ast.FunctionDef) -> Iterator[_Finding]:
    """Find `last_turn` or `ending = last_turn` on a line of its own, where it does nothing."""
    for node in _own_nodes(holder):
        code = ast.unparse(node) if isinstance(node, ast.Expr | ast.Assign) else ""
        found = re.fullmatch(r"(?:ending = )?(last_turn|equal_turns|rounds\(\d+\))", code)
        if found and isinstance(node, ast.stmt) and "=ending" not in ast.unparse(holder):
            what = f'this line does nothing: delete it, and write @variant("…", ending={found[1]})'
            yield _Finding(node, what, is_warning=True)


def _forgotten_return(function: ast.FunctionDef) -> Iterator[_Finding]:
    """Find an outcome, such as `BUST`, on a line of its own with no `return` before it."""
    outcomes = "BUST", "WIPE", "add", "end_turn"
    # A name that the function binds for itself is not ours.
    theirs = {*_assigned_names(function), *(getattr(n, "name", "") for n in ast.walk(function))}
    for node in _own_nodes(function):
        if isinstance(node, ast.Expr) and _callee(node.value) in set(outcomes) - theirs:
            code = ast.unparse(node)
            what = f"{code} alone does nothing: is a `return` missing? Write return {code}"
            yield _Finding(node, what)


def _pasted_inside(function: ast.FunctionDef) -> Iterator[_Finding]:
    """Find a rule set or a strategy that was pasted inside this function by accident."""
    past_its_end = _decorator(function) is not None
    for node in function.body:
        past_its_end |= isinstance(node, ast.Return)
        for inner in ast.walk(node) if past_its_end else ():
            if isinstance(inner, ast.FunctionDef) and (decorator := _decorator(inner)):
                what = f"{inner.name} is inside {function.name}, so it is never registered"
                fix = "move it to the left edge, with no spaces before @"
                yield _Finding(decorator, f"{what}: {fix}")


def _use_of_random(function: ast.FunctionDef) -> Iterator[_Finding]:
    """Warn of a rule that uses `random`. Trying the rule shows whether that is a real mistake."""
    uses = [node for node in _own_nodes(function) if isinstance(node, ast.Attribute)]
    uses = [use for use in uses if _callee(use.value) == "random"]
    if _decorator(function) and uses and not any(use.attr in ("Random", "seed") for use in uses):
        yield _Finding(uses[0], NO_RANDOM, is_warning=True)


def _past_the_target(function: ast.FunctionDef) -> Iterator[_Finding]:
    """Find a test for a banked score at the target, which a rule sees only with an ending."""
    decorator, roll = _decorator(function), _name_of_the_roll(function)
    if not (roll and isinstance(decorator, ast.Call)):
        return
    if any(keyword.arg in ("ending", None) for keyword in decorator.keywords):
        return
    scores = f"{roll}.score", f"{roll}.opponent_score", f"max({roll}.others)"
    never = {f"{score} {test} {roll}.target" for score in scores for test in (">=", ">", "==")}
    never |= {f"{roll}.target {test} {score}" for score in scores for test in ("<=", "<", "==")}
    for node in _own_nodes(function):
        if isinstance(node, ast.Compare) and ast.unparse(node) in never:
            what = f"{ast.unparse(node)} is never true, as whoever reaches the target wins at once"
            fix = "To give the others a last turn, add ending=last_turn to @variant"
            yield _Finding(node, f"{what}. {fix}", is_warning=True)


def _assigned_names(function: ast.FunctionDef) -> Counter[str]:
    """Count how often each name is given a value in this function."""
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return Counter(name.id for name in names if isinstance(name.ctx, ast.Store))


def _comparisons(
    function: ast.FunctionDef, count: int | None, is_called: bool
) -> Iterator[_Finding]:
    """Find comparisons of the roll, or of its faces, with something that they can never equal."""
    decorator, roll = _decorator(function), _name_of_the_roll(function)
    face_names = _names_for_the_faces(function, roll)

    def fault(compare: ast.expr) -> _Finding | None:
        for subject, value in _equality_tests(compare):
            if subject == roll and decorator and not is_a_strategy(function):
                what = f"{roll} holds more than the dice, so it is never {value!r}"
                return _Finding(compare, f"{what}: {_advice(f'{roll}.faces', compare, count)}")
            if subject == f"{roll}.dice" and is_a_strategy(function) and type(value) is int:
                what = f"{subject} is a tuple, so it is never {value}: write {value} in {subject}"
                return _Finding(compare, what)
            if subject not in face_names:
                continue
            never = f"so it is never {value!r}: {_advice(subject, compare, count)}"
            if not isinstance(value, tuple):
                return _Finding(compare, f"{subject} is a tuple, {never}")
            if count not in (None, len(value)):
                what = f"{subject} has {count} {'die' if count == 1 else 'dice'}, {never}"
                # Another rule may call this one with other dice.
                return _Finding(compare, what, is_warning=is_called)
        return None

    harmless: set[ast.AST] = set()  # as in `faces == 1 or faces == (1,)`, which works
    for node in _own_nodes(function):
        if isinstance(node, ast.BoolOp):
            sound = [part for part in node.values if not fault(part)]
            tested = {name for part in sound for name, _ in _equality_tests(part)}
            for part in node.values:
                if any(name in tested for name, _ in _equality_tests(part)):
                    harmless.add(part)
        if isinstance(node, ast.Compare) and (finding := fault(node)):
            values = [value for _, value in _equality_tests(node)]
            fitting = [v for v in values if isinstance(v, tuple) and count in (None, len(v))]
            if node in harmless or (len(values) > 1 and fitting):
                finding = finding._replace(is_warning=True)
            yield finding


def _name_of_the_roll(function: ast.FunctionDef) -> str:
    """Return the parameter that is sure to hold a Roll all through the function, or nothing."""
    parameters, bound = function.args.args, _assigned_names(function)
    if not parameters or bound[parameters[0].arg]:
        return ""
    first = parameters[0]
    if _decorator(function) or (first.annotation and ast.unparse(first.annotation) == "Roll"):
        return first.arg
    if any(each.arg == "roll" for each in parameters) and not bound["roll"]:
        return "roll"
    return ""


def _names_for_the_faces(function: ast.FunctionDef, roll: str) -> set[str]:
    """Return the ways to write some faces: `roll.faces`, and `x` after `x = roll.faces`."""
    names, bound = {f"{roll}.faces", f"{roll}.previous"}, _assigned_names(function)
    for node in _own_nodes(function):
        if isinstance(node, ast.Assign) and ast.unparse(node.value) in names:
            names |= {name for name in map(ast.unparse, node.targets) if bound[name] == 1}
    return names


def _equality_tests(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Yield each expression that is tested for equality with a literal, and that literal."""
    if not isinstance(node, ast.Compare):
        return
    operands = [node.left, *node.comparators]
    for left, test, right in zip(operands, node.ops, node.comparators, strict=False):
        pairs = [(left, right), (right, left)] if isinstance(test, ast.Eq | ast.NotEq) else []
        if isinstance(test, ast.In | ast.NotIn):
            pairs = [(left, each) for each in getattr(right, "elts", ())]
        for subject, literal in pairs:
            parts = getattr(literal, "elts", [literal])
            if parts and all(isinstance(n, ast.Constant) and n.value is not None for n in parts):
                yield ast.unparse(subject), ast.literal_eval(literal)


def _dice_count(decorator: ast.expr | None) -> int | None:
    """Return how many dice a rule is registered with, or None if its text does not show that."""
    if not isinstance(decorator, ast.Call) or any(word.arg is None for word in decorator.keywords):
        return None
    given = [*decorator.args[1:2], *(w.value for w in decorator.keywords if w.arg == "dice")]
    count = getattr(given[0], "value", None) if given else 1
    starred = any(isinstance(each, ast.Starred) for each in decorator.args)
    return count if type(count) is int and not starred else None


def _changes_the_dice(statement: ast.stmt) -> bool:
    """Return whether a statement has an `add(..., dice=...)`, after which the count may differ."""
    adds = (node for node in ast.walk(statement) if _callee(node) == "add")
    return any(word.arg == "dice" for call in adds for word in getattr(call, "keywords", ()))


def _advice(subject: str, compare: ast.expr, count: int | None) -> str:
    """Say what to write in place of a comparison, keeping all of its numbers and any `not`."""
    is_not = isinstance(getattr(compare, "ops", [None])[0], ast.NotEq | ast.NotIn)
    equal, among, joiner = ("!=", "not in", " and ") if is_not else ("==", "in", " or ")
    rolls: list[tuple[object, ...]] = []
    for _, value in _equality_tests(compare):
        faces = tuple(value) if isinstance(value, tuple | list | set) else (value,)
        faces = tuple(int(face) if str(face).isdecimal() else face for face in faces)
        rolls += [(face,) for face in faces] if count == 1 else [faces]
    exactly = f"{subject} {equal} {rolls[0]}" if len(rolls) == 1 else f"{subject} {among} {rolls}"
    if all(len(faces) == (count or len(faces)) for faces in rolls):
        return f"write {exactly}"
    if len(rolls) == 1 and isinstance(rolls[0][0], int) and rolls[0][0] > 6:  # likelier a sum
        return f"write sum({subject}) {equal} {rolls[0][0]}"
    where = f"({subject} or ())" if subject.endswith("previous") else subject
    anywhere = joiner.join(f"{faces[0]!r} {among} {where}" for faces in rolls)
    if len(rolls) > 1:
        return f"write {anywhere}"
    all_alike = (rolls[0] * (count or 1))[:count]
    return f"write {anywhere} for any die, or {subject} {equal} {all_alike} for all"
