"""Find out what a rule or a strategy looks at.

A pure function can't depend on what it never read, so the check and the solver ask it once for all
the cases that differ only there. It is given an ordinary Roll or Position, the same as in play.
"""

import dis
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Generic, TypeVar

Seen = TypeVar("Seen", bound="Watched")
Answer = TypeVar("Answer")

_WHOLE = {"__dict__", "__getstate__", "__reduce__", "__reduce_ex__"}  # these show every field
_COPIERS = {"replace", "_replace", "copy", "deepcopy", "_reconstruct"}  # a copy is watched too
_watcher: ContextVar["Watcher[Any, Any] | None"] = ContextVar("watcher", default=None)
# Looked up once, since the solver comes this way millions of times.
_watching, _get, _set, _new = (
    _watcher.get,
    object.__getattribute__,
    object.__setattr__,
    object.__new__,
)


class Watched:
    """A dataclass whose reads a Watcher can see."""

    def __getattribute__(self, name: str) -> Any:
        watcher = _watching()
        if watcher is not None and watcher.kind is type(self):
            if name in watcher.trusted:
                watcher.read.add(name)
            else:
                watcher.weigh(name, vars(type(self)).get("__match_args__", ()), sys._getframe(1))
        return _get(self, name)


class Watcher(Generic[Seen, Answer]):
    """Calls a function. Afterwards `read` holds the fields on which its answer may depend."""

    def __init__(self, function: Callable[[Seen], Answer]) -> None:
        self.function = function
        self.kind: type | None = None
        self.read: set[str] = set()
        self.ever_read: set[str] = set()
        self.trusted = self.ever_read  # reads that need no weighing: none, once it has printed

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

    def weigh(self, name: str, fields: tuple[str, ...], reader: FrameType) -> None:
        """Note a read, unless the value only goes into a copy or is only printed."""
        names = fields if name in _WHOLE else [name] * (name in fields)
        library = reader.f_globals.get("__name__") in ("copy", "dataclasses")
        if not names or (library and reader.f_code.co_name in _COPIERS):
            return
        frame: FrameType | None = reader
        while frame and frame.f_code is not Watcher.ask_each.__code__:
            if "print" in frame.f_code.co_names and frame.f_lasti in _printing(frame.f_code):
                self.trusted = set()
                return
            frame = frame.f_back
        self.read.update(names)
        self.ever_read.update(names)


@lru_cache(maxsize=64)
def _printing(code: CodeType) -> set[int]:
    """The bytecode offsets of plain `print(...)` statements."""
    offsets: set[int] = set()
    start = None
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL" and step.argval == "print":
            start = step.offset if step.starts_line else None
        elif start is not None and step.opname == "POP_TOP":
            offsets.update(range(start, step.offset))
            start = None
        elif any(part in step.opname for part in ("STORE", "JUMP", "RETURN", "YIELD")):
            start = None
    return offsets


def made(kind: type[Seen], fields: dict[str, object]) -> Seen:
    """The same as `kind(**fields)`, in a quarter of the time. It keeps the dict."""
    value = _new(kind)
    _set(value, "__dict__", fields)
    return value
