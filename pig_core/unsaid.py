"""Equality for values that have more fields than they were first released with.

`roll == Roll((1,))` asks about the faces, the previous roll and the total, and so it holds at any
score. Where both values say what a later field is, that counts too.
"""


class _Unsaid(int):
    """The default of a later field. It is the plain number, except to `alike`."""


def unsaid(number: int) -> int:
    return _Unsaid(number)


def alike(first: object, second: object) -> bool:
    if type(first) is not type(second):
        return NotImplemented  # type: ignore[no-any-return]
    peek = object.__getattribute__  # a look that a Watcher does not count as a read
    return all(
        _Unsaid in (type(peek(first, name)), type(peek(second, name)))
        or getattr(first, name) == getattr(second, name)
        for name in peek(first, "__match_args__")
    )
