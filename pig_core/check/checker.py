"""The whole check: read the text, then try each function."""

import ast
from collections.abc import Callable, Iterable, Mapping

from pig_core.check.mistakes import Mistake, explain
from pig_core.check.probe import check_rule, check_strategy
from pig_core.check.reading import read
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_core.work import Work


def check(
    trees: Mapping[str, ast.Module],
    variants: Iterable[Variant],
    strategies: Iterable[Strategy],
    played_under: Iterable[Variant] = (),
) -> Work[list[Mistake]]:
    """Every function's first mistake, and then what is only odd. `trees` are by file name."""
    found = [each for file, tree in trees.items() for each in read(tree, file)]
    sound = list(played_under)
    titles: dict[str, Variant] = {}

    def attempt(function: Callable[..., object], work: Work[list[str] | None]) -> Work[bool]:
        if any(each.name == function.__name__ and not each.odd for each in found):
            return False
        try:
            odd = yield from work
        except GeneratorExit:
            raise
        except BaseException as error:  # a rule may even ask Python to exit
            found[:] = [each for each in found if each.name != function.__name__]
            found.append(explain(error, function))
            return False
        found.extend(_odd(function, what) for what in odd or ())
        return True

    for variant in variants:
        if not (yield from attempt(variant.rule, check_rule(variant))):
            continue
        sound.append(variant)
        if not variant.help:
            what = 'it has no help: start it with a line such as """A 1 loses the turn."""'
            found.append(_odd(variant.rule, what))
        if (twin := titles.setdefault(variant.title.strip(), variant)) is not variant:
            found.append(_odd(variant.rule, f"{twin.id} has the same title: change one of them"))
    for player in strategies:
        yield from attempt(player, check_strategy(player, sound))
    return sorted(found, key=lambda mistake: (mistake.odd, mistake.file, mistake.line))


def _odd(function: Callable[..., object], what: str) -> Mistake:
    return explain(ValueError(), function)._replace(what=what, odd=True)
