"""Call an ordinary function about many pairs of scores at once.

It is given stand-ins for the two scores. Where the pairs disagree, as at an `if`, the call goes on
with those that agree with the first pair, and is made again for the rest.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pig_core.check.time_limit import Endless
from pig_core.odds.stand_ins import Operation, StandIn

Array = np.ndarray[Any, Any]

_SAFE = 2**30  # numpy's integers overflow in silence, but a product of two of these does not
_EXACT = operator.add, operator.sub, operator.mul
_DIVISIONS = operator.floordiv, operator.mod


class Misread(Exception):
    """A function can tell a stand-in from a number, as with `type(roll.score) is int`."""


class _Call:
    def __init__(self, size: int) -> None:
        self.here = np.ones(size, bool)  # the pairs that it still answers for
        self.later: list[Array] = []  # groups of the others

    def split_by(self, values: Array) -> None:
        others = np.flatnonzero(self.here & (values != values[0]))
        if len(others):
            self.here[others] = False
            others = others[values[others].argsort(kind="stable")]
            self.later += np.split(others, np.flatnonzero(np.diff(values[others])) + 1)


class Many(StandIn):
    """A whole number for each pair of scores."""

    def __init__(self, values: Array, call: _Call, most: int) -> None:
        self.values, self.call, self._most = values, call, most  # none is further from 0

    def plain(self) -> int:
        self.call.split_by(self.values)
        return int(self.values[0])

    def apply(self, operation: Operation, other: Any, is_on_the_right: bool = False) -> Any:
        is_a_division = operation in _DIVISIONS and type(other) is int and not is_on_the_right
        values, most = self._values_of(other)
        if values is None or not (operation in _EXACT or (is_a_division and other)):
            return super().apply(operation, other, is_on_the_right)
        most = self._most * most if operation is operator.mul else self._most + most
        if is_on_the_right:
            return Many(operation(values, self.values), self.call, most)
        return Many(operation(self.values, values), self.call, most)

    def compare(self, operation: Operation, other: Any) -> Any:
        values, _ = self._values_of(other)
        if values is None:
            return super().compare(operation, other)
        answers = operation(self.values, values)
        self.call.split_by(answers)
        return bool(answers[0])

    def _values_of(self, other: Any) -> tuple[Any, int]:
        """None unless arrays can work with it exactly."""
        values: Any = None
        most = 0
        if type(other) in (int, bool):
            values, most = int(other), abs(other)
        elif type(other) is Many and other.call is self.call:  # and not one that a cache has kept
            values, most = other.values, other._most
        return (values, most) if max(most, self._most) < _SAFE else (None, 0)


class Asker:
    def __init__(self, is_plain: bool) -> None:
        """If `is_plain`, it makes one call for each pair, with no stand-ins."""
        self.calls, self._is_plain = 0, is_plain

    def each_case(
        self, function: Callable[[Any, Any], Any], mine: Array, theirs: Array, places: Array
    ) -> Iterator[tuple[Array, Any]]:
        """Some of these places in the arrays, and the answer there, until all have had one.

        An answer that is a pair of scores may hold arrays, with a number for each of its places.
        """
        waiting = [places] if len(places) else []
        while waiting:
            places = waiting.pop()
            self.calls += 1
            if len(places) == 1:
                yield places, function(int(mine[places[0]]), int(theirs[places[0]]))
                continue
            call = _Call(len(places))
            try:
                if self._is_plain:
                    raise Misread
                answer = function(*(Many(each[places], call, 2**12) for each in (mine, theirs)))
            except Endless:
                raise
            except Exception:  # it may be ours. If not, it comes again with plain numbers.
                waiting += list(places[::-1, None])
                continue
            waiting += [places[group] for group in call.later]
            places, answer = places[call.here], _with_arrays(answer, call)
            spot = self.calls * 7919 % len(places)  # a different pair each time
            if function(int(mine[places[spot]]), int(theirs[places[spot]])) != _at(answer, spot):
                raise Misread
            yield places, answer


def _with_arrays(answer: Any, call: _Call) -> Any:
    if type(answer) is not tuple:
        return answer
    return tuple(
        each.values[call.here] if type(each) is Many and each.call is call else int(each)
        for each in answer
    )


def _at(answer: Any, spot: int) -> Any:
    if type(answer) is not tuple:
        return answer
    return tuple(each if type(each) is int else int(each[spot]) for each in answer)
