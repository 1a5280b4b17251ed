"""Group the throws that a rule treats alike in every position, so one example can stand for each.

Ten dice fall in 3,003 different ways, but Hog does only 42 different things with them. To see what
a rule does with a throw, it is called with a `_Formula` in place of each number, such as the score.
For a 3 and a 4, Hog then returns `end_turn(score + 7)`, just as it does for a 2 and a 5.

If the rule compares a formula with something, it is called once for each answer.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, NoReturn

from pig_core.check.time_limit import Endless
from pig_core.dice import Die, Faces
from pig_core.odds.array_safety import unsafe_line
from pig_core.rules import Rule

MOST_TO_GROUP = 5_000  # throws. More would keep the page waiting for seconds.
_MOST_QUESTIONS = 6  # in one call. Each may double the number of calls.
_NUMBERS = "turn_total", "rolls", "memory", "score", "opponent_score", "target", "round"

Throws = Iterable[tuple[Faces, int]]  # each with the number of ways that it stands for


def each_throw(die: Die, count: int) -> Throws:
    """Go through every throw of this many dice, with no grouping."""
    return ((faces, die.ways_to_throw(faces)) for faces in die.all_throws(count))


def grouped_throws(rule: Rule, die: Die, count: int) -> Throws:
    """Return one throw for each group that the rule treats alike, or all if there are too many."""
    if die.number_of_throws(count) > MOST_TO_GROUP:
        return each_throw(die, count)
    return _groups(rule, die, count)


@lru_cache(maxsize=64)
def _groups(rule: Rule, die: Die, count: int) -> Throws:
    groups: dict[Hashable, tuple[Faces, int]] = {}
    can_take_formulas = unsafe_line(rule) is None
    for faces, ways in each_throw(die, count):
        key = _all_that_it_does(rule, faces) if can_take_formulas else faces
        example, ways_so_far = groups.get(key, (faces, 0))
        groups[key] = example, ways_so_far + ways
    return list(groups.values())


def _all_that_it_does(rule: Rule, faces: Faces) -> Hashable:
    """Describe every way that the rule can go with these faces: what it asks, and what it returns.

    If the rule does what a formula can't, this returns the faces, so the throw stays alone.
    """
    found, scripts = [], [list[bool]()]
    for script in scripts:  # the list grows as we go
        roll: Any = _AnyRoll(faces, script)
        try:
            outcome = rule(roll)
            returned = [_text(value) for name, value in vars(outcome).items() if name != "say"]
        except Endless:
            raise
        except Exception:
            return faces
        found.append((*roll._questions, *returned))
        # Past the end of its script, each answer was True. Try False for each of those, too.
        for extra in range(len(roll._questions) - len(script)):
            scripts.append([*script, *[True] * extra, False])
    return tuple(found)


def _refuse(*_: object) -> NoReturn:
    raise TypeError("this needs a plain number")


class _AnyRoll:
    """Stands for a Roll of these faces in any position. `script` answers its first questions."""

    def __init__(self, faces: Faces, script: list[bool]) -> None:
        self.faces, self._script, self._questions = faces, script, list[str]()

    def __getattr__(self, name: str) -> "_Formula":
        return _Formula(name, self._answer) if name in _NUMBERS else _refuse()

    def _answer(self, question: str) -> bool:
        asked = len(self._questions)
        self._questions.append(question)
        if asked == _MOST_QUESTIONS:
            _refuse()
        return self._script[asked] if asked < len(self._script) else True

    __eq__ = __repr__ = _refuse


def _arithmetic(pattern: str) -> Any:
    """Make a method such as `__add__`, which gives a longer formula."""
    return lambda self, other=0: _Formula(pattern.format(self._text, _whole(other)), self._answer)


def _comparison(sign: str) -> Any:
    """Make a method such as `__lt__`, which asks the script."""
    return lambda self, other=0: self._answer(f"{self._text} {sign} {_whole(other)}")


class _Formula:
    """Stands for a whole number that is known only by how it was made, such as "(score + 7)"."""

    def __init__(self, text: str, answer: Callable[[str], bool]) -> None:
        self._text, self._answer = text, answer

    __add__, __radd__ = _arithmetic("({0} + {1})"), _arithmetic("({1} + {0})")
    __sub__, __rsub__ = _arithmetic("({0} - {1})"), _arithmetic("({1} - {0})")
    __mul__, __rmul__ = _arithmetic("({0} * {1})"), _arithmetic("({1} * {0})")
    __floordiv__, __mod__ = _arithmetic("({0} // {1})"), _arithmetic("({0} % {1})")
    __neg__, __abs__ = _arithmetic("(-{0})"), _arithmetic("abs({0})")
    __eq__, __ne__, __bool__ = _comparison("=="), _comparison("!="), _comparison("!=")
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")
    __repr__ = _refuse

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance() takes it for a number
        return int


def _whole(value: Any) -> str:
    """Return the text of an operator's other side, which must be a whole number or a formula."""
    return _text(value) if isinstance(value, int) else _refuse()


def _text(value: Any) -> str:
    return value._text if type(value) is _Formula else repr(value)
