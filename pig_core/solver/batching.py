"""Ask the engine one question about many pairs of scores, with as few calls as will do.

The engine is given a `ScoreArray` for each score. So is a rule, a hold, an ending or a strategy, if
it can take them. Otherwise that function alone is called with plain numbers, pair by pair, and its
answers are put together again for the engine.
"""

import copy
import traceback
from collections.abc import Callable, Iterator
from functools import cache, partial, wraps
from itertools import groupby
from typing import Any

import numpy as np

from pig_core.check.time_limit import Endless
from pig_core.odds.array_safety import unsafe_line
from pig_core.recorder import Recorder
from pig_core.rules import EndTurn
from pig_core.solver.score_array import Array, Batch, ScoreArray, values_of

# Work is counted in plain calls of someone's function.
ENGINE_CALL = 40  # a call that goes through the engine takes as long as this many
_PAIRS_TO_A_CALL = 40  # sorting this many pairs into groups takes as long as one
_MOST_AT_ONCE = 2000  # with more in a row, the time limit might take them for one endless call
_UNCHANGED = -1  # in place of a score that an outcome leaves as it is


class BatchCaller:
    """Makes calls about many pairs of scores, and counts the work that they take.

    The engine must be given the `adapted` form of each function that someone else wrote.
    """

    def __init__(self, recorder: Recorder) -> None:
        self.calls = 0  # the work so far
        self.slow_line = 0  # the last line of someone's code that needed many plain calls
        self._batch: Batch | None = None  # the pairs of the call that is running, if it has arrays
        self._recorder, self._unsafe_line = recorder, cache(unsafe_line)

    def ask(
        self, question: Callable[[Any, Any], Any], mine: Array, theirs: Array, pairs: Array
    ) -> Iterator[tuple[Array, Any]]:
        """Call `question(mine, theirs)` about these pairs, which are indexes in the two arrays.

        This yields a group of pairs and its answer, again and again, until every pair has had one.
        An answer that is two scores may hold arrays, with a number for each pair of its group.
        """
        waiting = [Batch(pairs)] if len(pairs) else []
        while waiting:
            batch = waiting.pop()
            pairs = batch.pairs
            self.calls += ENGINE_CALL
            if len(pairs) == 1:
                yield pairs, question(int(mine[pairs[0]]), int(theirs[pairs[0]]))
                continue
            self._batch = batch
            try:
                scores = (ScoreArray(n[pairs].astype(np.int64), batch) for n in (mine, theirs))
                answer = _unwrapped(question(*scores), batch)
            except Endless:
                raise
            except Exception:  # ask one by one, so a real mistake is raised with its own scores
                waiting += map(Batch, pairs[::-1, None])
                continue
            finally:
                self._batch = None
            waiting += batch.waiting
            yield pairs[batch.is_active], answer

    def adapted(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Return a form of someone's function that gives right answers for ScoreArrays too.

        It passes the arrays on if the function is safe with them. If it is not, or if it fails on
        them, it calls the function with plain numbers, one pair at a time.
        """
        recorder, unsafe = self._recorder, self._unsafe_line(function)

        @wraps(function)
        def call(seen: Any) -> Any:
            batch, line = self._batch, unsafe
            if batch is None:  # the scores are plain numbers
                return recorder.call(function, seen, recorder.spy_on(seen))
            if batch.answer is not None:
                return batch.answer
            if unsafe is None:
                try:
                    batch.may_show_text = False
                    return function(recorder.spy_on(seen))
                except Endless:
                    raise
                except Exception as error:
                    line = _line_of(error, function)
                finally:
                    batch.may_show_text = True
            plain = copy.copy(seen)
            if unsafe is None:  # then it can't tell a spy from the real thing either
                ask = partial(function, recorder.spy_on(plain))
            else:
                ask = partial(recorder.call, function, plain, recorder.spy_on(plain))
            answers, which = _pair_by_pair(ask, plain, recorder, batch)
            self.calls += len(answers) * (1 if unsafe is None else 2)
            self.calls += len(batch.pairs) // _PAIRS_TO_A_CALL
            if len(answers) > 10 * ENGINE_CALL:
                self.slow_line = line or 0
            return _combine(answers, which, seen, batch)

        return call


def _pair_by_pair(
    ask: Callable[[], Any], plain: Any, recorder: Recorder, batch: Batch
) -> tuple[list[Any], Array]:
    """Call `ask` for each pair in turn, after putting that pair's scores into `plain`.

    `plain` is the Roll, Position or Board that `ask` looks at. Pairs that differ only in a score
    that is not read share a call. This returns the answers, and for each pair the index of its own.
    """
    fields = vars(plain)
    array_fields = {name: value for name, value in fields.items() if _arrays_in(value)}
    recorder.just_read.clear()
    while True:
        read = recorder.just_read & array_fields.keys()
        keys = np.zeros(len(batch.is_active), np.int64)  # equal where the scores read are equal
        for values in (each for name in read for each in _arrays_in(array_fields[name])):
            keys = keys * (np.ptp(values) + 1) + values
        active = np.flatnonzero(batch.is_active)
        which = np.zeros(len(keys), np.intp)
        _, firsts, which[active] = np.unique(keys[active], return_index=True, return_inverse=True)
        part = which[0] // _MOST_AT_ONCE  # only the first pair's part is asked now
        asked = active[firsts[part * _MOST_AT_ONCE : (part + 1) * _MOST_AT_ONCE]]
        columns = [_plain_values(each, asked) for each in array_fields.values()]
        answers = []
        for row in zip(*columns, strict=True):
            fields.update(zip(array_fields, row, strict=True))
            answers.append(ask())
        if recorder.just_read & array_fields.keys() == read:  # or else fewer pairs can share a call
            batch.split_by(which // _MOST_AT_ONCE)
            return answers, np.where(batch.is_active, which % _MOST_AT_ONCE, 0)


def _arrays_in(field: Any) -> list[Array]:
    """Return the numbers in a field that is a ScoreArray or a tuple of them, or else nothing."""
    parts = field if type(field) is tuple else (field,)
    return [values_of(each) for each in parts if type(each) is ScoreArray]


def _plain_values(field: Any, pairs: Array) -> list[Any]:
    """Return the plain value that such a field has at each of these pairs."""
    lists = [values[pairs].tolist() for values in _arrays_in(field)]
    return list(zip(*lists, strict=True)) if type(field) is tuple else lists[0]


def _combine(answers: list[Any], which: Array, seen: Any, batch: Batch) -> Any:
    """Return one answer for the first pair and all that agree with it. Set the others aside.

    All the outcomes that end the turn count as agreeing, since one EndTurn with ScoreArrays can
    stand for them all.
    """
    numbers: dict[tuple[type, object], int] = {}  # a number for each different answer
    kinds: list[int] = []
    # Neighbours mostly agree. The type is compared too, as 1 is no answer and yet equals True.
    for (kind, answer), run in groupby(zip(map(type, answers), answers, strict=True)):
        key = kind, None if _ends_the_turn(answer) else answer
        kinds += [numbers.setdefault(key, len(numbers))] * len(list(run))
    batch.split_by(np.array(kinds)[which], [answer for _, answer in numbers])
    first = answers[which[0]]
    if not _ends_the_turn(first):
        batch.answer = first  # in case the engine splits these pairs further
        return first
    ends = (answer if _ends_the_turn(answer) else first for answer in answers)
    set_to = [end.scores_after(_UNCHANGED, _UNCHANGED) for end in ends]
    mine, theirs = np.array(set_to, np.int64)[which].T
    mine = np.where(mine == _UNCHANGED, values_of(seen.score), mine)
    theirs = np.where(theirs == _UNCHANGED, values_of(seen.others[0]), theirs)
    scores: Any = ScoreArray(mine, batch), ScoreArray(theirs, batch)
    return EndTurn(*scores)


def _ends_the_turn(answer: Any) -> bool:
    """Return whether this answer ends the turn in a way that fits a game for two."""
    return type(answer) is EndTurn and (answer.others is None or len(answer.others) == 1)


def _unwrapped(answer: Any, batch: Batch) -> Any:
    """If an answer is a pair of scores, return it with a numpy array for each ScoreArray."""
    if type(answer) is not tuple:
        return answer
    return tuple(values_of(n)[batch.is_active] if type(n) is ScoreArray else n for n in answer)


def _line_of(error: Exception, function: Callable[..., object]) -> int:
    """Return the last line of the function's own file that was running."""
    file, frames = function.__code__.co_filename, traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_code.co_filename == file][-1]
