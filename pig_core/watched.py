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


class Watched:
    """A dataclass whose reads a Watcher can see."""

    def __getattribute__(self, name: str) -> Any:
        if (watcher := _watcher.get()) and watcher.kind is type(self):
            if name in watcher.ever_read and not watcher.prints:
                watcher.read.add(name)
            else:
                watcher.weigh(name, vars(type(self)).get("__match_args__", ()), sys._getframe(1))
        return object.__getattribute__(self, name)


class Watcher(Generic[Seen, Answer]):
    """Calls a function. Afterwards `read` holds the fields on which its answer may depend."""

    def __init__(self, function: Callable[[Seen], Answer]) -> None:
        self.function = function
        self.kind: type | None = None
        self.read: set[str] = set()
        self.ever_read: set[str] = set()
        self.prints = False

    def ask(self, seen: Seen) -> Answer:
        self.kind, self.read = type(seen), set()
        token = _watcher.set(self)
        try:
            return self.function(seen)
        finally:
            _watcher.reset(token)

    def weigh(self, name: str, fields: tuple[str, ...], reader: FrameType) -> None:
        """Note a read, unless the value only goes into a copy or is only printed."""
        names = fields if name in _WHOLE else [name] * (name in fields)
        library = reader.f_globals.get("__name__") in ("copy", "dataclasses")
        if not names or (library and reader.f_code.co_name in _COPIERS):
            return
        frame: FrameType | None = reader
        while frame and frame.f_code is not Watcher.ask.__code__:
            if "print" in frame.f_code.co_names and frame.f_lasti in _printing(frame.f_code):
                self.prints = True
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
