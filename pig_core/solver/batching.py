"""Ask the engine one question about many pairs of scores, with as few calls as will do.

The engine is always given stand-ins for the scores. So is a rule, a hold, an ending or a strategy,
if it can take them. Otherwise that function alone is called with plain numbers, pair by pair.
"""

import copy
import traceback
from collections.abc import Callable, Iterator
from functools import partial, wraps
from itertools import groupby
from typing import Any

import numpy as np

from pig_core.check.time_limit import Endless
from pig_core.recorder import Recorder
from pig_core.rules import EndTurn
from pig_core.solver.array_safety import unsafe_line
from pig_core.solver.score_array import Array, Batch, ScoreArray, values_of

THROUGH_THE_ENGINE = 40  # such a call takes as long as this many calls of a function alone
_PAIRS_TO_A_CALL = 40  # sorting this many pairs into groups takes as long as one such call
_MOST_AT_ONCE = 2000  # plain calls, so that the time limit does not take them for one endless call
_KEPT = -1  # in place of a score that an outcome leaves as it is


class BatchCaller:
    def __init__(self) -> None:
        self.calls = 0  # the work so far, counted in calls of a function alone
        self.plain_line = 0  # the last line for whose sake many plain calls were made
        self._batch: Batch | None = None  # while the engine has stand-ins

    def each_case(
        self, question: Callable[[Any, Any], Any], mine: Array, theirs: Array, places: Array
    ) -> Iterator[tuple[Array, Any]]:
        """Yield some of these places in the arrays and the answer there, until all have had one.

        An answer that is a pair of scores may hold arrays, with a number for each of its places.
        """
        waiting = [Batch(places)] if len(places) else []
        while waiting:
            batch = waiting.pop()
            places = batch.places
            self.calls += THROUGH_THE_ENGINE
            if len(places) == 1:
                yield places, question(int(mine[places[0]]), int(theirs[places[0]]))
                continue
            self._batch = batch
            try:
                scores = (
                    ScoreArray(each[places].astype(np.int64), batch) for each in (mine, theirs)
                )
                answer = _with_arrays(question(*scores), batch)
            except Endless:
                raise
            except Exception:  # a real mistake comes again at its own pair, with a true message
                waiting += map(Batch, places[::-1, None])
                continue
            finally:
                self._batch = None
            waiting += batch.later
            yield places[batch.here], answer

    def adapted(self, function: Callable[[Any], Any], recorder: Recorder) -> Callable[[Any], Any]:
        """Return someone's function in a form that is safe to call with stand-ins."""
        watched, doubt = recorder.watched(function), unsafe_line(function)

        @wraps(function)
        def call(seen: Any) -> Any:
            batch, line = self._batch, doubt
            if batch is None:
                return watched(seen)
            if batch.answer is not None:
                return batch.answer
            if line is None:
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
            if doubt is None:  # then it can't tell a spy from the real thing either
                ask = partial(function, recorder.spy_on(plain))
            else:
                ask = partial(recorder.call, function, plain, recorder.spy_on(plain))
            answers, which = _pair_by_pair(ask, plain, recorder, batch)
            self.calls += len(answers) * (1 if doubt is None else 2)
            self.calls += len(batch.places) // _PAIRS_TO_A_CALL
            if len(answers) > 10 * THROUGH_THE_ENGINE:
                self.plain_line = line
            return _as_one(answers, which, seen, batch)

        return call


def _pair_by_pair(
    ask: Callable[[], Any], plain: Any, recorder: Recorder, batch: Batch
) -> tuple[list[Any], Array]:
    """Put plain scores into the object that `ask` looks at, and ask, for each pair in turn.

    Pairs that differ only in a score that is not read share a call. This returns the answers, and
    for each pair the index of its own.
    """
    fields = vars(plain)
    stand_ins = {name: value for name, value in fields.items() if _arrays_in(value)}
    recorder.just_read.clear()
    while True:
        read = recorder.just_read & stand_ins.keys()
        keys = np.zeros(len(batch.here), np.int64)
        for values in (each for name in read for each in _arrays_in(stand_ins[name])):
            keys = keys * (np.ptp(values) + 1) + values
        here = np.flatnonzero(batch.here)
        which = np.zeros(len(keys), np.intp)
        _, firsts, which[here] = np.unique(keys[here], return_index=True, return_inverse=True)
        share = which[0] // _MOST_AT_ONCE  # the one that has the first pair. The others wait.
        asked = here[firsts[share * _MOST_AT_ONCE : (share + 1) * _MOST_AT_ONCE]]
        columns = [_plain_values(each, asked) for each in stand_ins.values()]
        answers = []
        for row in zip(*columns, strict=True):
            fields.update(zip(stand_ins, row, strict=True))
            answers.append(ask())
        if recorder.just_read & stand_ins.keys() == read:  # or else fewer pairs can share a call
            batch.split_by(which // _MOST_AT_ONCE)
            return answers, np.where(batch.here, which % _MOST_AT_ONCE, 0)


def _arrays_in(field: Any) -> list[Array]:
    """Return the numbers behind a field that is a stand-in, or a tuple of them."""
    parts = field if type(field) is tuple else (field,)
    return [values_of(each) for each in parts if type(each) is ScoreArray]


def _plain_values(field: Any, places: Array) -> list[Any]:
    """Return what such a field really is, at each of these pairs."""
    lists = [values[places].tolist() for values in _arrays_in(field)]
    return list(zip(*lists, strict=True)) if type(field) is tuple else lists[0]


def _as_one(answers: list[Any], which: Array, seen: Any, batch: Batch) -> Any:
    """Return one answer for the first pair and all like it. The other pairs wait.

    Outcomes that end the turn are all alike, as the scores that they set can be stand-ins.
    """
    numbers: dict[tuple[type, object], int] = {}  # for each kind of answer
    kinds: list[int] = []
    # Neighbours mostly agree. The type is compared too, as 1 is no answer and yet equals True.
    for (kind, answer), run in groupby(zip(map(type, answers), answers, strict=True)):
        number = numbers.setdefault((kind, None if _sets_two(answer) else answer), len(numbers))
        kinds += [number] * len(list(run))
    batch.split_by(np.array(kinds)[which], [answer for _, answer in numbers])
    first = answers[which[0]]
    if not _sets_two(first):
        batch.answer = first  # in case the engine splits these pairs further
        return first
    ends = [answer if _sets_two(answer) else first for answer in answers]
    mine, theirs = np.array([end.scores_after(_KEPT, _KEPT) for end in ends], np.int64)[which].T
    mine = np.where(mine == _KEPT, values_of(seen.score), mine)
    theirs = np.where(theirs == _KEPT, values_of(seen.others[0]), theirs)
    scores: Any = ScoreArray(mine, batch), ScoreArray(theirs, batch)
    return EndTurn(*scores)


def _sets_two(answer: Any) -> bool:
    """Whether it ends the turn in a way that fits a game for two."""
    return type(answer) is EndTurn and (answer.others is None or len(answer.others) == 1)


def _with_arrays(answer: Any, batch: Batch) -> Any:
    if type(answer) is not tuple:
        return answer
    return tuple(
        values_of(each)[batch.here] if type(each) is ScoreArray else each for each in answer
    )


def _line_of(error: Exception, function: Callable[..., object]) -> int:
    """Return the last line of the function's own file that was running."""
    file, frames = function.__code__.co_filename, traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_code.co_filename == file][-1]
