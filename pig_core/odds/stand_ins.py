"""Stand-ins for a whole number, by which one call of a rule can answer for many positions.

Each does only what it can do exactly. For anything else it becomes one plain number.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

Operation = Callable[..., Any]

COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"


class StandIn:
    def plain(self) -> int:
        raise NotImplementedError

    def apply(self, operation: Operation, other: Any, is_on_the_right: bool = False) -> Any:
        if is_on_the_right:
            return operation(other, self.plain())
        return operation(self.plain(), other)

    def compare(self, operation: Operation, other: Any) -> Any:
        return operation(self.plain(), other)

    def __bool__(self) -> bool:
        return bool(self.compare(operator.ne, 0))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.plain(), name)

    def __reduce_ex__(self, _: Any) -> Any:  # for a copy
        return int, (self.plain(),)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # for isinstance()
        return int


def _teach(name: str, method: Operation) -> None:
    setattr(StandIn, f"__{name}__", method)


for _name in COMPARISONS:
    _operation = getattr(operator, _name)
    _teach(_name, lambda a, b, operation=_operation: a.compare(operation, b))
for _name in "add sub mul floordiv mod truediv pow lshift rshift and or xor divmod".split():  # noqa: SIM905
    _operation = getattr(operator, f"__{_name}__", divmod)
    _teach(_name, lambda a, b, operation=_operation: a.apply(operation, b))
    _teach(f"r{_name}", lambda a, b, operation=_operation: a.apply(operation, b, True))
_PLAINLY: list[Operation] = [int, float, str, repr, format, hash, round, abs, operator.index]
for _operation in *_PLAINLY, operator.neg, operator.pos, operator.invert, math.trunc:
    _teach(_operation.__name__, lambda a, *more, operation=_operation: operation(a.plain(), *more))


class Count:
    """How far a count, such as that of the rolls, must be told apart. From `cap` up it need not."""

    def __init__(self, cap: int = 1, most: int = 10**9) -> None:
        """A comparison raises the cap as far as it needs. Any other use, as in `round % 3`, may
        tell every number apart. That raises it to `most`, and the count is then cut there."""
        self.cap, self.most = cap, most
        self.is_cut = False

    def at(self, number: int) -> Any:
        return number if number < self.cap else AtLeast(self.cap, self, self.cap)


class AtLeast(StandIn):
    """Every number from `least` up. An answer that is not the same for all raises the cap."""

    def __init__(self, least: int, count: Count, cap: int) -> None:
        self.least, self.count, self._cap = least, count, cap

    def plain(self) -> int:
        self.count.cap, self.count.is_cut = max(self.count.cap, self.count.most), True
        return self.least

    def apply(self, operation: Operation, other: Any, is_on_the_right: bool = False) -> Any:
        is_a_shift = operation is operator.add or (
            operation is operator.sub and not is_on_the_right
        )
        if is_a_shift and type(other) is int:
            return AtLeast(operation(self.least, other), self.count, self._cap)
        return super().apply(operation, other, is_on_the_right)

    def compare(self, operation: Operation, other: Any) -> Any:
        if type(other) is not int:
            return super().compare(operation, other)
        self.count.cap = max(self.count.cap, self._cap + other - self.least + 1)
        return operation(self.least, other)

    @property
    def is_unchanged(self) -> bool:
        """Whether the cap is what it was when this was made."""
        return self.count.cap == self._cap
