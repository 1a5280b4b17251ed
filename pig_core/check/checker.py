"""Run the whole check: first read the source code, and then try each function in some games."""

import ast
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pig_core.check.games import plays_like, try_rule_set, try_strategy
from pig_core.check.mistakes import Mistake, explain
from pig_core.check.reading import read
from pig_core.players import Strategy
from pig_core.require import Unlocated
from pig_core.rules import Variant

Function = Callable[..., object]

_NO_HELP = 'it has no help: start it with a line such as """A 1 loses the turn."""'
_NO_HELP_FOR_A_PART = (
    "it has no help, so the players won't be told of it: start it with a docstring"
)
_SAME_HELP = (
    'it plays differently from {}, but has the same """docstring""". Players read that as the'
    " rules, so reword it to say what has changed"
)


def check(
    trees: Mapping[str, ast.Module],
    variants: Iterable[Variant],
    strategies: Iterable[Strategy],
    played_under: Iterable[Variant] = (),
    originals: Iterable[Variant] = (),
) -> list[Mistake]:
    """Return the first mistake of each function, followed by the warnings.

    `trees` has the parsed source, by file name. The strategies are tried under the `variants` that
    pass, and under `played_under`. `originals` are rule sets that these may be edited copies of.
    """
    found = [mistake for file, tree in trees.items() for mistake in read(tree, file)]
    working, originals = list(played_under), list(originals)
    by_title: dict[str, Variant] = {}
    for variant in variants:
        if not _passes(variant.functions, partial(try_rule_set, variant), found):
            continue
        same_help = [each for each in [*originals, *working] if each.help == variant.help != ""]
        original = min(same_help, key=lambda each: each.id != variant.id, default=None)
        if original and not plays_like(variant, original):
            warning = _warning(variant.rule, _SAME_HELP.format(original.title))
            found.append(_at_the_docstring(warning, trees))
        working.append(variant)
        if not variant.help:
            found.append(_warning(variant.rule, _NO_HELP))
        for function in variant.functions[1:]:
            if not function.__doc__:
                found.append(_warning(function, _NO_HELP_FOR_A_PART))
        twin = by_title.setdefault(variant.title.strip(), variant)
        if twin is not variant:
            what = f"{twin.id} has the same title: change one of them"
            found.append(_warning(variant.rule, what))
    for player in strategies:
        _passes([player], partial(try_strategy, player, working), found)
    return sorted(set(found), key=lambda mistake: (mistake.is_warning, mistake))


def _passes(
    functions: list[Function], trial: Callable[[], list[str]], found: list[Mistake]
) -> bool:
    """Run a trial of these functions, add what turns up to `found`, and return whether it passed.

    The trial is skipped if reading the functions has already found a mistake.
    """
    function, names = functions[0], [getattr(each, "__name__", None) for each in functions]
    own = [mistake for mistake in found if mistake.name in names]
    if any(not mistake.is_warning for mistake in own):
        return False
    try:
        warnings = trial()
    except BaseException as error:  # a rule may even ask Python to exit
        for warning in own:
            found.remove(warning)
        if own and isinstance(error, Unlocated):  # then reading it has found the cause
            found.append(own[0]._replace(is_warning=False))
        else:
            found.append(explain(error, function))
        return False
    if not own:
        found.extend(_warning(function, what) for what in warnings)
    return True


def _at_the_docstring(warning: Mistake, trees: Mapping[str, ast.Module]) -> Mistake:
    """Move a warning from the first line of its function to that function's docstring."""
    for node in ast.walk(trees[warning.file]) if warning.file in trees else ():
        if isinstance(node, ast.FunctionDef):
            first = node.decorator_list[0] if node.decorator_list else node
            if first.lineno == warning.line:
                return warning._replace(line=node.body[0].lineno)
    return warning


def _warning(function: Function, what: str) -> Mistake:
    """Return a warning that points at the first line of this function."""
    return explain(ValueError(), function)._replace(what=what, is_warning=True)
