"""Find out which fields a rule or a strategy reads.

A pure function can't depend on what it never read, so the check and the solver ask it once for all
the cases that differ only there. It is given an ordinary Roll or Position, the same as in play.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType
from typing import Any, Generic, TypeVar

Seen = TypeVar("Seen", bound="Watched")
Answer = TypeVar("Answer")

_SHOW_EVERY_FIELD = {"__dict__", "__getstate__", "__reduce__", "__reduce_ex__"}
_COPIERS = {"replace", "_replace", "copy", "deepcopy", "_reconstruct"}
_watcher: ContextVar["Watcher[Any, Any] | None"] = ContextVar("watcher", default=None)
# Looked up once, since the solver comes this way millions of times.
_current_watcher = _watcher.get
_get_attribute = object.__getattribute__


class Watched:
    """A dataclass whose reads a Watcher can see."""

    def __getattribute__(self, name: str) -> Any:
        watcher = _current_watcher()
        if watcher is not None and name not in watcher.read and watcher.kind is type(self):
            if name in watcher.ever_read:
                watcher.read.add(name)
            elif not _is_copying(sys._getframe(1)):
                watcher.note(_fields_shown(type(self), name))
        return _get_attribute(self, name)


def _is_copying(reader: FrameType) -> bool:
    """`replace(roll, ...)` touches every field, but what matters is what is read of the copy."""
    module = reader.f_globals.get("__name__")
    return module in ("copy", "dataclasses") and reader.f_code.co_name in _COPIERS


def _fields_shown(kind: Any, attribute: str) -> list[str]:
    if attribute in _SHOW_EVERY_FIELD:
        return list(kind.__match_args__)
    return [attribute] if attribute in kind.__match_args__ else []


class Watcher(Generic[Seen, Answer]):
    """Calls a function. Afterwards `read` holds the fields on which its answer may depend."""

    def __init__(self, function: Callable[[Seen], Answer]) -> None:
        self.function = function
        self.kind: type | None = None
        self.read: set[str] = set()
        self.ever_read: set[str] = set()

    def ask(self, seen: Seen) -> Answer:
        return self.ask_each([seen])[0]

    def ask_each(self, cases: list[Seen]) -> list[Answer]:
        """`read` is then for all of them together."""
        self.kind, self.read = type(cases[0]), set()
        token = _watcher.set(self)
        try:
            return list(map(self.function, cases))
        finally:
            _watcher.reset(token)

    def note(self, fields: list[str]) -> None:
        self.read.update(fields)
        self.ever_read.update(fields)


def from_fields(kind: type[Seen], fields: dict[str, object]) -> Seen:
    """The same as `kind(**fields)`, in a quarter of the time. It keeps the dict."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", fields)
    return value
