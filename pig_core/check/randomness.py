"""Find out whether a strategy uses the module `random`.

In a fork such a strategy may play. But it has no exact chance to win, so the solver refuses it.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType


def uses_random(function: object) -> bool:
    """Return whether this function, or a helper that it names, mentions `random` or a part of it.

    This reads the code and does not run it, so it also finds a strategy that is only rarely random.
    """
    found = [function]
    for thing in found:  # the list grows as we go
        owner = getattr(thing, "__self__", thing)  # `random.choice` is a method of a Random
        if thing is random or thing is random.Random or isinstance(owner, random.Random):
            return True
        if isinstance(thing, FunctionType):
            names = {name for code in with_inner_code(thing.__code__) for name in code.co_names}
            if "random" in names:
                return True
            used = given_to(thing) + [thing.__globals__.get(name) for name in names]
            modules = [each for each in used if isinstance(each, ModuleType)]
            used += [vars(module).get(name) for module in modules for name in names]
            found += [each for each in used if id(each) not in map(id, found)]
    return False


def with_inner_code(code: CodeType) -> Iterator[CodeType]:
    """Yield this code, and that of each lambda, comprehension and function inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_code(constant)


def given_to(function: FunctionType) -> list[object]:
    """Return a function's default arguments, and what it uses of the function around it."""
    given = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # that variable has no value yet
            given.append(cell.cell_contents)
    return given
