"""A stand-in for a score, by which one call of a function can answer for many pairs of scores.

A `ScoreArray` holds one number for each pair, and does arithmetic on all of them at once. Where the pairs
disagree, as at an `if`, the call goes on with those that agree with the first pair, and the others
wait for a call of their own. Whatever a `ScoreArray` can't do exactly raises an error.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

_LARGEST = 2**31  # numpy's integers overflow in silence, but a product of two of these does not
_DIVISIONS = operator.truediv, operator.floordiv, operator.mod


class Batch:
    """The pairs of scores that one call is about."""

    def __init__(self, places: Array, answer: object = None) -> None:
        self.places = places  # of the pairs, in the caller's arrays
        self.answer = answer  # what someone's function says for them all, if that is known already
        self.here = np.ones(len(places), bool)  # the pairs that the call still answers for
        self.later: list[Batch] = []  # groups of the others
        self.may_show_text = True  # for an error's message, but not for someone's function

    def split_by(self, values: Array, answers: Sequence[object] = ()) -> None:
        """Go on with the pairs whose value is that of the first pair. The others wait, by value.

        If there are `answers`, each value is the index of its group's.
        """
        others = np.flatnonzero(self.here & (values != values[0]))
        if len(others):
            self.here[others] = False
            others = others[values[others].argsort(kind="stable")]
            for group in np.split(others, np.flatnonzero(np.diff(values[others])) + 1):
                answer = answers[values[group[0]]] if answers else self.answer
                self.later.append(Batch(self.places[group], answer))


def _arithmetic(operation: Callable[[Any, Any], Any], is_on_the_right: bool = False) -> Any:
    def method(self: "ScoreArray", other: object) -> "ScoreArray":
        left, right = self._values, self._values_of(other)
        if is_on_the_right:
            left, right = right, left
        if operation in _DIVISIONS and np.any((right == 0) & self._batch.here):
            raise ZeroDivisionError
        with np.errstate(all="ignore"):  # a pair that is no longer here may have any value
            return ScoreArray(operation(left, right), self._batch)

    return method


def _comparison(operation: Callable[[Any, Any], Any]) -> Any:
    def method(self: "ScoreArray", other: object) -> bool:
        answers = operation(self._values, self._values_of(other))
        self._batch.split_by(answers)
        return bool(answers[0])

    return method


class ScoreArray:
    """A number for each pair of scores. Its own attributes are private, as a number has none."""

    def __init__(self, values: Array, batch: Batch) -> None:
        if not (np.abs(values) < _LARGEST).all(where=batch.here):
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
        return self._whole(np.rint)

    def __floor__(self) -> "ScoreArray":
        return self._whole(np.floor)

    def __ceil__(self) -> "ScoreArray":
        return self._whole(np.ceil)

    def __int__(self) -> int:
        """Python insists on a real int here, so the call goes on with the pairs that share one."""
        values = self._whole(np.trunc)._values
        self._batch.split_by(values)
        return int(values[0])

    def __repr__(self) -> str:
        if not self._batch.may_show_text:
            raise TypeError("many numbers can't be one text")
        return str(self._values[0])

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # for isinstance()
        return float if self._values.dtype.kind == "f" else int

    def _whole(self, rounding: Callable[[Array], Array]) -> "ScoreArray":
        with np.errstate(all="ignore"):
            return ScoreArray(rounding(self._values).astype(np.int64), self._batch)

    def _values_of(self, other: Any) -> Any:
        if (
            type(other) is ScoreArray and other._batch is self._batch
        ):  # and not one that a cache has kept
            return other._values
        if type(other) is float or (type(other) in (int, bool) and abs(other) < _LARGEST):
            return other
        raise TypeError("this needs plain numbers")


def values_of(many: ScoreArray) -> Array:
    """Return its number for each pair, those that are no longer here included."""
    return many._values
