"""Read a file of rules or strategies for mistakes that running it would never show."""

import ast
from collections import Counter
from collections.abc import Iterator

from pig_core.check.mistakes import NO_RANDOM, Mistake

_Found = Iterator[tuple[ast.expr | ast.stmt, str, bool]]  # where, what, and whether it is only odd
_Function = ast.FunctionDef | ast.Lambda


def read(tree: ast.Module, file: str) -> list[Mistake]:
    used = Counter(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    found = [("", each) for each in _forgotten_at(tree)]
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        checks = _forgotten_return(function), _pasted_in(function), _chance(function)
        found += [(function.name, each) for check in checks for each in check]
        shared = used[function.name] > 0  # another rule may call it with other dice
        found += [(function.name, each) for each in _comparisons(function, shared)]
    mistakes = {Mistake(file, at.lineno, what, name, "", odd) for name, (at, what, odd) in found}
    return sorted(mistakes)


def _called(node: ast.AST) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else ""


def _decorator(function: ast.FunctionDef) -> ast.expr | None:
    return next((d for d in function.decorator_list if _called(d) in ("variant", "strategy")), None)


def _own(function: ast.AST) -> Iterator[ast.AST]:
    """Its nodes, without those of the functions inside it."""
    for child in ast.iter_child_nodes(function):
        if not isinstance(child, _Function):
            yield child
            yield from _own(child)


def _forgotten_at(tree: ast.Module) -> _Found:
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and (name := _called(node.value)):
            bare = isinstance(node.value, ast.Name) or not getattr(node.value, "args", ())
            if name == "variant" or (name == "strategy" and bare):
                yield node, f"this registers nothing: put an @ before {name}", False


def _forgotten_return(function: ast.FunctionDef) -> _Found:
    outcomes = "BUST", "WIPE", "add", "end_turn"
    # A name that the function binds for itself is not ours.
    theirs = {getattr(node, "name", "") for node in ast.walk(function)} | _bound(function).keys()
    for node in _own(function):
        if isinstance(node, ast.Expr) and _called(node.value) in set(outcomes) - theirs:
            code = ast.unparse(node)
            yield (
                node,
                f"{code} alone does nothing: is a `return` missing? Write return {code}",
                False,
            )


def _pasted_in(function: ast.FunctionDef) -> _Found:
    past_its_end = _decorator(function) is not None
    for node in function.body:
        past_its_end |= isinstance(node, ast.Return)
        for inner in ast.walk(node) if past_its_end else ():
            if isinstance(inner, ast.FunctionDef) and (decorator := _decorator(inner)):
                what = f"{inner.name} is inside {function.name}, so it is never registered"
                yield decorator, f"{what}: move it to the left edge, with no spaces before @", False


def _chance(function: ast.FunctionDef) -> _Found:
    """Only odd: a rule that really answers one roll in two ways is caught by trying it."""
    uses = [node for node in _own(function) if isinstance(node, ast.Attribute)]
    uses = [use for use in uses if _called(use.value) == "random"]
    if _decorator(function) and uses and not any(use.attr in ("Random", "seed") for use in uses):
        yield uses[0], NO_RANDOM, True


def _bound(function: ast.FunctionDef) -> Counter[str]:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return Counter(name.id for name in names if isinstance(name.ctx, ast.Store))


def _comparisons(function: ast.FunctionDef, shared: bool) -> _Found:
    """Comparisons of the roll, or of its dice, with something that they can never equal."""
    parameters, bound, decorator = function.args.args, _bound(function), _decorator(function)
    if not parameters or bound[seen := parameters[0].arg]:
        return
    if not (decorator or ast.unparse(parameters[0].annotation or ast.Name("")) == "Roll"):
        seen = (
            "roll" if any(each.arg == "roll" for each in parameters) and not bound["roll"] else ""
        )
    dice_names = {f"{seen}.faces", f"{seen}.previous"}
    for node in _own(function):  # dice = roll.faces
        if isinstance(node, ast.Assign) and ast.unparse(node.value) in dice_names:
            dice_names |= {name for name in map(ast.unparse, node.targets) if bound[name] == 1}
    dice = _dice(decorator)

    def fault(compare: ast.AST) -> tuple[str, bool] | None:
        for subject, value in _pairs(compare):
            mend = _mend(f"{seen}.faces" if subject == seen else subject, value, dice)
            if subject == seen and decorator:
                return f"{seen} holds more than the dice, so it is never {value!r}: {mend}", False
            if subject in dice_names and not isinstance(value, tuple):
                return f"{subject} is a tuple, so it is never {value!r}: {mend}", False
            if (
                subject in dice_names
                and isinstance(value, tuple)
                and dice not in (None, len(value))
            ):
                has = f"{subject} has {dice} {'die' if dice == 1 else 'dice'}"
                return f"{has}, so it is never {value!r}: {mend}", shared
        return None

    hedged: set[ast.AST] = set()  # as in `faces == 1 or faces == (1,)`, which works
    for node in _own(function):
        if isinstance(node, ast.BoolOp):
            sound = {s for part in node.values if not fault(part) for s, _ in _pairs(part)}
            hedged |= {part for part in node.values if any(s in sound for s, _ in _pairs(part))}
        if isinstance(node, ast.Compare) and (found := fault(node)):
            some_fit = len(list(_pairs(node))) > 1 and any(
                isinstance(value, tuple) and len(value) == (dice or len(value))
                for _, value in _pairs(node)
            )
            yield node, found[0], found[1] or some_fit or node in hedged


def _pairs(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Each expression that is tested for equality with a literal number, list, tuple or text."""
    if not isinstance(node, ast.Compare):
        return
    operands = [node.left, *node.comparators]
    for left, test, right in zip(operands, node.ops, node.comparators, strict=False):
        pairs = [(left, right), (right, left)] if isinstance(test, ast.Eq | ast.NotEq) else []
        if isinstance(test, ast.In | ast.NotIn):
            pairs = [(left, each) for each in getattr(right, "elts", ())]
        for subject, literal in pairs:
            parts = getattr(literal, "elts", [literal])
            if parts and all(
                isinstance(part, ast.Constant) and part.value is not None for part in parts
            ):
                yield ast.unparse(subject), ast.literal_eval(literal)


def _dice(decorator: ast.expr | None) -> int | None:
    """How many a rule is registered with, where that is plain to see."""
    if not isinstance(decorator, ast.Call) or any(word.arg is None for word in decorator.keywords):
        return None
    given = [*decorator.args[1:2], *(w.value for w in decorator.keywords if w.arg == "dice")]
    count = getattr(given[0], "value", None) if given else 1
    starred = any(isinstance(each, ast.Starred) for each in decorator.args)
    return count if type(count) is int and not starred else None


def _mend(subject: str, value: object, dice: int | None) -> str:
    faces = tuple(value) if isinstance(value, tuple | list | set) else (value,)
    faces = tuple(int(face) if str(face).isdecimal() else face for face in faces)
    if len(faces) == (dice or len(faces)):
        return f"write {subject} == {faces!r}"
    anywhere = f"{faces[0]!r} in {subject}"
    if subject.endswith("previous"):
        anywhere = f"{subject} and {anywhere}"
    return f"write {anywhere} for any die, or {subject} == {(faces * 4)[:dice]!r} for all"
