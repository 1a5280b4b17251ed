"""A `ScoreArray` looks like one score, but holds a score for each of many pairs.

With it, one call of an ordinary function answers for all those pairs. Arithmetic is done on all the
numbers at once. A comparison is harder, since `if` needs one answer. Take `if roll.score < 50`,
where the scores are [10, 70, 30]. The answer is that of the first pair, True, so the call goes on
for 10 and 30. The pair with 70 is set aside, and gets a call of its own later.

Whatever a `ScoreArray` can't do exactly raises an error, and batching.py then uses plain numbers.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

_LARGEST = 2**31  # numpy's integers overflow in silence, but not in a product of two of these
_DIVISIONS = operator.truediv, operator.floordiv, operator.mod


class Batch:
    """The pairs of scores that one call is about. They get fewer as the call compares scores."""

    def __init__(self, pairs: Array, answer: object = None) -> None:
        self.pairs = pairs  # their indexes in the caller's arrays
        self.answer = answer  # what someone's function says for them all, if that is known already
        self.is_active = np.ones(len(pairs), bool)  # whether the call still answers for each
        self.waiting: list[Batch] = []  # groups of the others, each to get a call of its own
        self.may_show_text = True  # true for an error's message, false in someone's function

    def split_by(self, values: Array, answers: Sequence[object] = ()) -> None:
        """Go on with the pairs whose value is that of the first pair, and set the others aside.

        Those wait in one group for each value. If `answers` is given, each value is the index in it
        of that group's answer.
        """
        others = np.flatnonzero(self.is_active & (values != values[0]))
        if len(others):
            self.is_active[others] = False
            others = others[values[others].argsort(kind="stable")]
            for group in np.split(others, np.flatnonzero(np.diff(values[others])) + 1):
                answer = answers[values[group[0]]] if answers else self.answer
                self.waiting.append(Batch(self.pairs[group], answer))


def _arithmetic(operation: Callable[[Any, Any], Any], is_on_the_right: bool = False) -> Any:
    """Make a method such as `__add__`, which applies an operator to the number of every pair."""

    def method(self: "ScoreArray", other: object) -> "ScoreArray":
        left, right = self._values, self._values_of(other)
        if is_on_the_right:
            left, right = right, left
        if operation in _DIVISIONS and np.any((right == 0) & self._batch.is_active):
            raise ZeroDivisionError
        with np.errstate(all="ignore"):  # a pair that is no longer active may have any value
            return ScoreArray(operation(left, right), self._batch)

    return method


def _comparison(operation: Callable[[Any, Any], Any]) -> Any:
    """Make a method such as `__lt__`, which answers for the first pair and splits the batch."""

    def method(self: "ScoreArray", other: object) -> bool:
        answers = operation(self._values, self._values_of(other))
        self._batch.split_by(answers)
        return bool(answers[0])

    return method


class ScoreArray:
    """Holds a number for each pair of scores. Its attributes are private, as a number has none."""

    def __init__(self, values: Array, batch: Batch) -> None:
        if not (np.abs(values) < _LARGEST).all(where=batch.is_active):
            raise OverflowError
        self._values, self._batch = values, batch

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __mod__, __rmod__ = _arithmetic(operator.mod), _arithmetic(operator.mod, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __floordiv__ = _arithmetic(operator.floordiv)
    __rfloordiv__ = _arithmetic(operator.floordiv, True)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> "ScoreArray":
        return ScoreArray(-self._values, self._batch)

    def __abs__(self) -> "ScoreArray":
        return ScoreArray(abs(self._values), self._batch)

    def __round__(self) -> "ScoreArray":
        return self._rounded(np.rint)

    def __floor__(self) -> "ScoreArray":
        return self._rounded(np.floor)

    def __ceil__(self) -> "ScoreArray":
        return self._rounded(np.ceil)

    def __int__(self) -> int:
        """Python insists on a real int here, so go on with the pairs that share the first one."""
        values = self._rounded(np.trunc)._values
        self._batch.split_by(values)
        return int(values[0])

    def __repr__(self) -> str:
        if not self._batch.may_show_text:
            raise TypeError("many numbers can't be one text")
        return str(self._values[0])

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance() takes it for a number
        return float if self._values.dtype.kind == "f" else int

    def _rounded(self, rounding: Callable[[Array], Array]) -> "ScoreArray":
        with np.errstate(all="ignore"):
            return ScoreArray(rounding(self._values).astype(np.int64), self._batch)

    def _values_of(self, other: Any) -> Any:
        """Return the numbers of an operator's other side, or raise TypeError if it has none."""
        # One from another batch would be one that a cache has kept from an earlier call.
        if type(other) is ScoreArray and other._batch is self._batch:
            return other._values
        if type(other) is float or (type(other) in (int, bool) and abs(other) < _LARGEST):
            return other
        raise TypeError("this needs plain numbers")


def values_of(scores: ScoreArray) -> Array:
    """Return the number for each pair, including the pairs that have been set aside."""
    return scores._values
