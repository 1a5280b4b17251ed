"""Keep `==` working for values that have gained fields since they were first released.

`Roll` began with three fields, and a rule may still ask `roll == Roll((1,))`. That must be true at
any score. So a newer field that was left unsaid is equal to anything, and is not hashed.
"""

from collections.abc import Callable
from dataclasses import field, fields
from operator import attrgetter
from typing import Any


class _Number(int):
    """The default of a newer field. It is an ordinary number, except to `==` below."""


class _Tuple(tuple[int, ...]):
    """The same for a tuple."""


_UNSAID = {_Number, _Tuple}


def may_leave_unsaid(
    kind: Any, newer: list[str], ignored: Callable[[Any], list[str]] = lambda value: []
) -> None:
    """Give a dataclass this kind of equality. `ignored` names newer fields that never count."""
    given = kind.__init__.__defaults__
    defaults = dict(zip(kind.__match_args__[-len(given) :], given, strict=True))
    for name in newer:
        defaults[name] = _Tuple() if defaults[name] == () else _Number(defaults[name])
    kind.__init__.__defaults__ = tuple(defaults.values())

    names = [each.name for each in fields(kind)]
    hashed = attrgetter(*(name for name in names if type(defaults.get(name)) not in _UNSAID))
    peek = object.__getattribute__  # a look that watched.py does not count as a read

    def equal(first: object, second: object) -> Any:
        if type(first) is not type(second):
            return NotImplemented
        for name in names:
            if type(peek(first, name)) in _UNSAID or type(peek(second, name)) in _UNSAID:
                continue
            if getattr(first, name) != getattr(second, name) and name not in ignored(first):
                return False
        return True

    kind.__eq__ = equal
    kind.__hash__ = lambda value: hash(hashed(value))


def later(default: int) -> int:
    """The released way to declare a newer field, which a fork may have used for its own."""
    return field(default=_Number(default), hash=False)
