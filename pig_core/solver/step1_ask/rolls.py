"""Ask a rule what one roll can do.

A pure function can't depend on what it never read. So each answer is kept under the values of the
fields that were read, and serves every question that has the same values there. Classic reads only
the faces, and is called six times in all.
"""

from collections.abc import Callable
from functools import partial
from math import gcd, prod
from operator import itemgetter
from typing import Any, NamedTuple

from pig_core.asking import ask_rule
from pig_core.odds.limits import Limits, TooLarge, require_known
from pig_core.rules import Add, Faces, Outcome, Roll, Variant
from pig_core.solver.step1_ask.terms import BUST, SWAP, WIPE, Change, NotToldApart
from pig_core.watched import Watcher, from_fields
from pig_core.work import Work

Question = tuple[Any, ...]  # a State and then Scores, which is to say the values of these:
_ASKED = "previous", "turn_total", "rolls", "memory", "score", "opponent_score", "round"
_KNOWN = {"faces", "target", "others", *_ASKED}
_BOTH_SCORES = frozenset({"score", "opponent_score"})
ABOUT_SCORES = _BOTH_SCORES | {"round"}
COSTLY = frozenset({"previous", "rolls"})
_BATCH = 16  # calls between chances for the page to take a breath

# What one roll does: the number of a change that ends the turn, or (points, must_roll, memory).
_Effect = int | tuple[int, bool, int]


class Gain(NamedTuple):
    """A way in which the turn goes on."""

    chance: float
    points: int
    must_roll: bool
    memory: int
    faces: Faces


class Row(NamedTuple):
    """All that one roll can do."""

    ends: tuple[tuple[float, int], ...]  # each a chance, and the number of a change
    gains: tuple[Gain, ...]


class Answer(NamedTuple):
    row: int  # equal rows have one number
    read: frozenset[str]


class Rolls:
    def __init__(self, variant: Variant, target: int, limits: Limits, told_apart: set[str]) -> None:
        self.told_apart = told_apart  # those of COSTLY that are, so far
        self.rule = Watcher(partial(ask_rule, variant))
        self.rows: list[Row] = []
        self.changes = [BUST]  # by number
        self.calls = 0
        self._variant, self._target, self._limits = variant, target, limits
        self._row_numbers: dict[Row, int] = {}
        self._change_numbers: dict[tuple[int, ...], int] = {BUST: 0}
        self._effects: dict[Faces, _Effect] = {}  # at the latest question
        self._varying: list[Faces] = []  # the rolls for which the rule reads more than the faces
        self._gains = self._next_breath = 0
        self.forget()

    def forget(self) -> None:
        self._by_effects: dict[object, Answer] = {}
        self._answers: dict[frozenset[str], dict[object, Answer]] = {}  # by the fields read
        self._keys: dict[frozenset[str], Callable[[Question], object]] = {}

    def forget_these_scores(self) -> None:
        """Answers that hold for one pair of scores alone would fill the memory."""
        for read, answers in self._answers.items():
            if read >= _BOTH_SCORES:
                answers.clear()

    def find(self, question: Question) -> Answer | None:
        for read, key in self._keys.items():
            if answer := self._answers[read].get(key(question)):
                return answer
        return None

    def key(self, question: Question, answer: Answer) -> object:
        """The same for all questions that this answer settles."""
        return answer.read, self._keys[answer.read](question)

    def ask(self, question: Question) -> Work[Answer]:
        """Call the rule. Try `find` first."""
        previous, total, rolls, memory, mine, theirs, round = question
        seen = {
            "faces": (),
            "previous": previous,
            "turn_total": total,
            "rolls": rolls,
            "memory": memory,
            "score": mine,
            "opponent_score": theirs,
            "target": self._target,
            "others": (theirs,),
            "round": round,
        }
        read: set[str] = set()
        if not self._effects:
            yield from self._ask_every_roll(seen, read)
            effects = [self._effects[faces] for faces in self._varying]
        else:
            effects = []
            for at in range(0, len(self._varying), _BATCH):
                effects += self._call(seen, self._varying[at : at + _BATCH], read)
                if self.calls >= self._next_breath:
                    self._next_breath = self.calls + _BATCH
                    yield 0.0
        if not read & COSTLY <= self.told_apart:
            self.told_apart |= read & COSTLY
            self.forget()
            raise NotToldApart
        case = tuple(effects), frozenset(read.intersection(_ASKED))
        answer = self._by_effects.get(case)
        if not answer:
            self._effects.update(zip(self._varying, effects, strict=True))
            answer = self._by_effects[case] = Answer((yield from self._row_number(read)), case[1])
        return self._remember(question, answer)

    def _ask_every_roll(self, seen: dict[str, Any], read: set[str]) -> Work[None]:
        """Faces for which nothing else is read do the same in every state, and are asked once."""
        for faces in self._variant.all_faces():
            read_now: set[str] = set()
            (self._effects[faces],) = self._call(seen, [faces], read_now)
            if not read_now.isdisjoint(_ASKED):
                self._varying.append(faces)
            read |= read_now
            yield 0.0

    def _call(self, seen: dict[str, Any], rolls: list[Faces], read: set[str]) -> list[_Effect]:
        """Adds to `read` the fields that the effects depend on."""
        try:
            outcomes = self.rule.ask_each([from_fields(Roll, dict(seen, faces=f)) for f in rolls])
        finally:
            require_known(self.rule.read, _KNOWN, "roll")
        self.calls += len(rolls)
        read |= self.rule.read
        if "others" in read:
            read.add("opponent_score")
        mine, theirs = seen["score"], seen["opponent_score"]
        return [self._effect(outcome, mine, theirs, read) for outcome in outcomes]

    def _effect(self, outcome: Outcome, mine: int, theirs: int, read: set[str]) -> _Effect:
        if isinstance(outcome, Add):
            return outcome.points, outcome.must_roll, outcome.memory
        new_mine, new_theirs = outcome.scores_after(mine, theirs)
        change = new_mine - mine, new_theirs - theirs, False, False  # a plain tuple is quicker
        if outcome.opponent_score is not None or outcome.others is not None:
            read.add("opponent_score")  # as the change depends on what that score was
        elif not outcome.score:
            return self._change_number(BUST if outcome.score is None else WIPE)
        if outcome.score is not None:
            read.add("score")
        if new_mine == theirs != mine == new_theirs:
            read |= _BOTH_SCORES
            return self._change_number(SWAP)
        return self._change_numbers.get(change) or self._change_number(change)

    def _change_number(self, change: tuple[Any, ...]) -> int:
        if change not in self._change_numbers:
            self._change_numbers[change] = len(self.changes)
            self.changes.append(Change(*change))
        return self._change_numbers[change]

    def _row_number(self, read: set[str]) -> Work[int]:
        row = yield from self._row()
        if row not in self._row_numbers:
            self._row_numbers[row] = len(self.rows)
            self.rows.append(row)
            self._gains += len(row.gains)
            too_many_calls = self._least_calls(row, read) > self._limits.calls
            if too_many_calls or self._gains > self._limits.branches_in_all:
                raise TooLarge("the rule has too many cases")
        return self._row_numbers[row]

    def _row(self) -> Work[Row]:
        """Add up the chances of the rolls that do the same."""
        weights = self._variant.weights
        whole = sum(weights) ** self._variant.dice if weights else len(self._effects)
        ways: dict[tuple[_Effect, Faces], int] = {}
        examples: dict[_Effect, Faces] = {}  # one roll stands for all that do the same
        for count, (faces, effect) in enumerate(self._effects.items(), 1):
            weight = prod(weights[face - 1] for face in faces) if weights else 1
            if isinstance(effect, int) or "previous" not in self.told_apart:
                faces = examples.setdefault(effect, faces)
            ways[effect, faces] = ways.get((effect, faces), 0) + weight
            if count % 256 == 0:
                yield 0.0
        ends, gains = [], []
        for (effect, faces), weight in ways.items():
            if isinstance(effect, int):
                ends.append((weight / whole, effect))
            else:
                gains.append(Gain(weight / whole, *effect, faces))
        return Row(tuple(ends), tuple(gains))

    def _least_calls(self, row: Row, read: set[str]) -> int:
        """Every roll will be asked about after each previous roll, or at each total, if read."""
        cases = len(row.gains) if "previous" in read else 1
        if "turn_total" in read:
            step = gcd(*(gain.points for gain in row.gains)) or 1
            cases = max(cases, min(self._target, 100) // step)
        return cases * len(self._varying)

    def _remember(self, question: Question, answer: Answer) -> Answer:
        if answer.read not in self._keys:
            places = [place for place, name in enumerate(_ASKED) if name in answer.read]
            self._keys[answer.read] = itemgetter(*places) if places else lambda _: None
            self._answers[answer.read] = {}
        self._answers[answer.read][self._keys[answer.read](question)] = answer
        return answer
