"""The whole check: read the text, then try each function."""

import ast
from collections.abc import Callable, Iterable, Mapping

from pig_core.check.mistakes import Mistake, explain
from pig_core.check.probe import check_rule, check_strategy
from pig_core.check.reading import read
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.work import Work

Function = Callable[..., object]

_NO_HELP = 'it has no help: start it with a line such as """A 1 loses the turn."""'


def check(
    trees: Mapping[str, ast.Module],
    variants: Iterable[Variant],
    strategies: Iterable[Strategy],
    played_under: Iterable[Variant] = (),
) -> Work[list[Mistake]]:
    """Every function's first mistake, and then the warnings. `trees` are by file name."""
    found = [mistake for file, tree in trees.items() for mistake in read(tree, file)]
    working = list(played_under)
    by_title: dict[str, Variant] = {}
    for variant in variants:
        if not (yield from _passes(variant.rule, check_rule(variant), found)):
            continue
        working.append(variant)
        if not variant.help:
            found.append(_warning(variant.rule, _NO_HELP))
        twin = by_title.setdefault(variant.title.strip(), variant)
        if twin is not variant:
            what = f"{twin.id} has the same title: change one of them"
            found.append(_warning(variant.rule, what))
    for player in strategies:
        yield from _passes(player, check_strategy(player, working), found)
    return sorted(found, key=lambda mistake: (mistake.is_warning, mistake.file, mistake.line))


def _passes(function: Function, trial: Work[list[str]], found: list[Mistake]) -> Work[bool]:
    """Try a function, unless reading it has shown a mistake. Add what turns up to `found`."""
    own = [mistake for mistake in found if mistake.name == function.__name__]
    if any(not mistake.is_warning for mistake in own):
        return False
    try:
        warnings = yield from trial
    except GeneratorExit:
        raise
    except BaseException as error:  # a rule may even ask Python to exit
        for warning in own:
            found.remove(warning)
        found.append(explain(error, function))
        return False
    found.extend(_warning(function, what) for what in warnings)
    return True


def _warning(function: Function, what: str) -> Mistake:
    return explain(ValueError(), function)._replace(what=what, is_warning=True)
