"""Find out which fields a function reads. A pure function can't depend on any other.

That saves the solver much work. If a rule never reads `roll.previous`, for example, then two states
that differ only in the previous roll can be treated as one.

To find out, the function is handed a spy: an object that looks like its Roll, Position or Board,
but that tells a Recorder of every field that is read.

    recorder = Recorder()
    recorder.watched(classic)(Roll((4,)))
    recorder.read    # {"faces"}

The number of rolls and the round have no upper limit, so for those two it also matters how they are
used. The last three functions here find that out from the reader's bytecode.
"""

import dis
import sys
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from math import inf
from types import CodeType, FrameType
from typing import Any, TypeVar

Seen = TypeVar("Seen")  # a Roll, a Position or a Board
Answer = TypeVar("Answer")

COUNTS = "rolls", "round"  # the fields that count up without limit


class Recorder:
    """Keeps notes on which fields some functions have read."""

    def __init__(self) -> None:
        self.read: set[str] = set()  # the names of the fields
        self.just_read: set[str] = set()  # those read since the recorder's user last cleared this
        # A function that only asks `roll.rolls < 3` treats every count above 3 alike. This is the
        # highest such number for each count. It is infinite once a count is used in any other way.
        self.highest: dict[str, float] = dict.fromkeys(COUNTS, 0)
        self.lines: dict[str, int] = {}  # for each count, the line that last raised that number

    @property
    def rounds(self) -> float:
        """How many rounds must be told apart. The last of them stands for all later ones."""
        return self.highest["round"] + 1

    def watched(self, function: Callable[[Seen], Answer]) -> Callable[[Seen], Answer]:
        """Return the same function, except that what it reads is noted here."""

        @wraps(function)
        def call(seen: Any) -> Answer:
            return self.call(function, seen, self.spy_on(seen))

        return call

    def call(self, function: Callable[[Seen], Answer], seen: Seen, spy: Seen) -> Answer:
        """Call a function twice: with the real object for its answer, and then with a spy."""
        answer = function(seen)
        try:
            is_the_same = function(spy) == answer
        except Exception:
            is_the_same = False
        if not is_the_same:  # it can tell a spy from the real thing
            self._note_everything(seen)
        return answer

    def spy_on(self, seen: Any) -> Any:
        """Return an object with the same fields as `seen`, whose reading is noted here."""
        spy = object.__new__(_spy_class(seen.__class__))
        object.__setattr__(spy, "_watching", (seen, self))
        return spy

    def note_count(self, name: str, highest: float, line: int = 0) -> None:
        """Note that the rolls or the round must be told apart up to this number, for this line."""
        if highest > self.highest[name]:
            self.highest[name], self.lines[name] = highest, line

    def _note_field(self, seen: Any, name: str, reader: FrameType) -> None:
        """Note that the code running in the frame `reader` has asked a spy for this attribute."""
        if name in seen.__match_args__:
            self.read.add(name)
            self.just_read.add(name)
            if name in COUNTS and self.highest[name] < inf:
                self.note_count(name, _compared_with(name, reader), reader.f_lineno)
        elif name != "__class__":  # as for vars() or a copy, which can show any field
            self._note_everything(seen)

    def _note_everything(self, seen: Any) -> None:
        """Assume the worst: that every field was read, and each count used in any way."""
        self.read.update(seen.__match_args__)
        self.just_read.update(seen.__match_args__)
        for name in self.read.intersection(COUNTS):
            self.note_count(name, inf)


@cache
def _spy_class(real_class: Any) -> type[Any]:
    """Make a subclass of Roll, Position or Board whose objects report each attribute read."""

    def get(spy: object, name: str) -> Any:
        seen, recorder = object.__getattribute__(spy, "_watching")
        if name not in recorder.just_read or name in COUNTS:
            recorder._note_field(seen, name, sys._getframe(1))
        return getattr(seen, name)

    return type(real_class.__name__, (real_class,), {"__getattribute__": get})


def _compared_with(name: str, reader: FrameType) -> float:
    """Return the number that the reader compares a count with, such as 3 for `roll.rolls < 3`.

    Python runs that as four instructions: load `roll`, read `.rolls`, load 3, compare. The reader
    is now at the second, so this looks at those around it. If they do anything but compare the
    count with a fixed number, the answer is infinity.
    """
    before, owner, reading, then, after_that = _instructions_around(reader.f_code, reader.f_lasti)
    if (reading.opname, reading.argval) != ("LOAD_ATTR", name):
        return inf
    if then.opname.startswith(("POP_JUMP", "TO_BOOL", "UNARY_NOT")):  # as in `if roll.rolls:`
        return 0
    if after_that.opname == "COMPARE_OP" and then.opname != "COMPARE_OP":
        return _number_loaded_by(then, reader)
    is_straight = not (owner.is_jump_target or reading.is_jump_target)
    loads_one_name = owner.opname in ("LOAD_FAST", "LOAD_FAST_BORROW")
    if then.opname == "COMPARE_OP" and is_straight and loads_one_name:  # as in `3 < roll.rolls`
        return _number_loaded_by(before, reader)
    return inf


def _number_loaded_by(instruction: dis.Instruction, frame: FrameType) -> float:
    """Return the fixed whole number that this instruction loads, or else infinity."""
    value = None
    if instruction.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
        value = instruction.argval
    elif instruction.opname == "LOAD_GLOBAL":
        value = frame.f_globals.get(instruction.argval)
    elif instruction.opname == "LOAD_DEREF":  # a variable of the function around it
        value = frame.f_locals.get(instruction.argval)
    return value if type(value) is int else inf


@lru_cache(maxsize=256)
def _instructions_around(code: CodeType, offset: int) -> list[dis.Instruction]:
    """Return the bytecode instruction that is running at this offset, with two on each side."""
    instructions = list(dis.get_instructions(code))
    running = max(index for index, each in enumerate(instructions) if each.offset <= offset)
    return [instructions[(running + step) % len(instructions)] for step in range(-2, 3)]
