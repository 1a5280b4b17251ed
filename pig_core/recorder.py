"""Find out which fields a function reads. A pure one can't depend on any other."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any, TypeVar

Seen = TypeVar("Seen")  # a Roll, a Position or a Board
Answer = TypeVar("Answer")


def recorded(function: Callable[[Seen], Answer], read: set[str]) -> Callable[[Seen], Answer]:
    """The same function, except that the names of the fields that it reads are added to `read`."""

    @wraps(function)
    def call(seen: Any) -> Answer:
        recorder = object.__new__(_recorder_of(seen.__class__))
        _own(recorder).update(seen=seen, read=read)
        answer = function(seen)
        with suppress(Exception):
            if function(recorder) == answer:
                return answer
        read.update(seen.__match_args__)  # it can tell a recorder from the real thing
        return answer

    return call


def _own(recorder: object) -> dict[str, Any]:
    own: dict[str, Any] = object.__getattribute__(recorder, "__dict__")
    return own


@cache
def _recorder_of(kind: Any) -> type[Any]:
    def get(recorder: object, name: str) -> Any:
        own = _own(recorder)
        if name in kind.__match_args__:
            own["read"].add(name)
        elif name != "__class__":  # as for vars() or a copy, which can show any of them
            own["read"].update(kind.__match_args__)
        return getattr(own["seen"], name)

    return type(kind.__name__, (kind,), {"__getattribute__": get})
