"""Ask a rule what one roll can do, as seldom as what it reads allows."""

from collections.abc import Callable
from dataclasses import fields
from math import gcd, prod
from operator import itemgetter
from typing import Any, NamedTuple

from pig_core.rules import Faces, Outcome, Roll, Variant
from pig_core.solver.limits import Limits, TooLarge, UnknownRules, require_known
from pig_core.watched import Watcher, from_fields
from pig_core.work import Work

SCORES = frozenset({"score", "opponent_score"})
_VARYING = "previous", "turn_total", "rolls", "memory", "score", "opponent_score"
_COSTLY = {"previous", "rolls"}
_KNOWN = {"faces", "target", *_VARYING}
_KNOWN_OF_OUTCOME = {"points", "must_roll", "wipe", "goes_on", "memory", *SCORES}
_ADDED_BY_A_FORK = [field for field in fields(Outcome) if field.name not in _KNOWN_OF_OUTCOME]

State = tuple[Faces | None, int, int, int]  # within a turn: previous, total, rolls, memory
Question = tuple[Faces | None, int, int, int, int, int]  # a state, and then the two scores
Shift = tuple[int, int] | None  # what is added to each banked score; None swaps them
_Effect = tuple[Any, ...]
_BUST, _WIPE = ("end", (0, 0)), ("wipe",)


class Row(NamedTuple):
    """What one roll can do, as chances."""

    bust: float
    wipe: float
    ends: tuple[tuple[float, Shift], ...]  # any other way of ending the turn
    gains: tuple[tuple[float, int, bool, int, Faces], ...]  # points, must_roll, memory, faces


class Answer(NamedTuple):
    row: int  # equal rows have one number
    read: frozenset[str]


class Untracked(Exception):
    """The rule has read something that was not being told apart, so what is built must go."""


class Rows:
    def __init__(
        self, variant: Variant, target: int, limits: Limits, tracked: set[str], horizon: int
    ) -> None:
        self.variant, self.target, self.limits = variant, target, limits
        self._horizon = horizon
        self.tracked = tracked  # of "previous" and "rolls": telling these apart costs
        self.rule = Watcher(variant.judge)
        self.rows: list[Row] = []
        self.calls = self.expected_calls = self._gains = 0
        self._numbers: dict[Row, int] = {}
        self._effects: dict[Faces, _Effect] = {}
        self._varying: list[Faces] = []  # the falls for which the rule reads more than the faces
        self._batches: list[tuple[Faces, ...]] | None = None  # the same, a few at a time
        self._forget()

    def _forget(self) -> None:
        self._by_effects: dict[object, Answer] = {}
        self._known: dict[frozenset[str], tuple[Callable[[Question], object], dict[object, Answer]]]
        self._known = {}

    def find(self, question: Question) -> Answer | None:
        """A pure function can't depend on what it never read."""
        for key, answers in self._known.values():
            if answer := answers.get(key(question)):
                return answer
        return None

    def key(self, question: Question, answer: Answer) -> object:
        """The same for all questions that this answer settles."""
        return answer.read, self._known[answer.read][0](question)

    def leave_these_scores(self) -> None:
        """Answers that hold for one pair of scores alone would fill the memory."""
        for read, (_, answers) in self._known.items():
            if read >= SCORES:
                answers.clear()

    def ask(self, question: Question) -> Work[Answer]:
        previous, total, rolls, memory, mine, theirs = question
        seen: dict[str, object] = {
            "previous": previous,
            "turn_total": total,
            "rolls": rolls,
            "memory": memory,
        }
        seen |= {"score": mine, "opponent_score": theirs, "target": self.target}
        rule, is_first = self.rule, self._batches is None
        read: set[str] = set()
        effects: list[_Effect] = []
        varying: list[Faces] = []
        for batch in self._batches if self._batches is not None else zip(self.variant.all_faces()):
            try:
                cases = [from_fields(Roll, {"faces": faces, **seen}) for faces in batch]
                outcomes = rule.ask_each(cases)
            finally:
                require_known(rule.read, _KNOWN, "roll")
            found = [_effect(outcome, mine, theirs, rule.read) for outcome in outcomes]
            read |= rule.read
            self.calls += len(batch)
            if is_first:
                self._effects[batch[0]] = found[0]
                # These faces give the same outcome in every state, so ask only once.
                if rule.read.isdisjoint(_VARYING):
                    found = []
                varying += batch[: len(found)]
            effects += found
            yield min(self.calls / self.expected_calls, 1) if self.expected_calls > 10**5 else 0.0
        if is_first:
            self._varying = varying
            self._batches = [tuple(varying[at : at + 16]) for at in range(0, len(varying), 16)]
        if untracked := read & _COSTLY - self.tracked:
            self.tracked |= untracked
            self._forget()
            raise Untracked
        case = tuple(effects), frozenset(read)
        if not (answer := self._by_effects.get(case)):
            self._effects.update(zip(self._varying, effects, strict=True))
            row = yield from self._number(read)
            answer = self._by_effects[case] = Answer(row, case[1].intersection(_VARYING))
        if answer.read not in self._known:
            places = [place for place, name in enumerate(_VARYING) if name in read]
            self._known[answer.read] = itemgetter(*places) if places else len, {}
        key, known = self._known[answer.read]
        known[key(question)] = answer
        return answer

    def _number(self, read: set[str]) -> Work[int]:
        weights = self.variant.weights
        whole = sum(weights) ** self.variant.dice if weights else len(self._effects)
        apart = "previous" in self.tracked
        ways: dict[tuple[_Effect, Faces], int] = {}
        examples: dict[_Effect, Faces] = {}  # one fall stands for all that the rule treats alike
        for count, (faces, effect) in enumerate(self._effects.items()):
            way = (
                effect,
                faces if apart and effect[0] == "add" else examples.setdefault(effect, faces),
            )
            ways[way] = ways.get(way, 0) + (prod(weights[n - 1] for n in faces) if weights else 1)
            if count % 256 == 255:
                yield 0.0
        if not self.expected_calls:
            # Every fall is asked about after each previous roll, or at each total, that it reads.
            step = gcd(*(effect[1] for effect, _ in ways if effect[0] == "add")) or 1
            cases = len(ways) * ("previous" in read), self._horizon // step * ("turn_total" in read)
            self.expected_calls = max(cases) * len(self._varying)
        if self.expected_calls > self.limits.calls:
            raise TooLarge("the rule has too many cases")
        chances = {way: count / whole for way, count in ways.items()}
        bust, wipe = (chances.pop((end, examples.get(end, ())), 0.0) for end in (_BUST, _WIPE))
        ends = tuple((p, e[1]) for (e, _), p in chances.items() if e[0] == "end")
        gains = tuple(
            (p, e[1], e[2], e[3], faces) for (e, faces), p in chances.items() if e[0] == "add"
        )
        row = Row(bust, wipe, ends, gains)
        if row not in self._numbers:
            self._numbers[row] = len(self.rows)
            self.rows.append(row)
            self._gains += len(gains)
            if self._gains > self.limits.branches_in_all:
                raise TooLarge("the rule has too many cases")
        return self._numbers[row]


def _effect(outcome: Outcome, mine: int, theirs: int, read: set[str]) -> _Effect:
    """Scores become changes, so that most turns come out alike whatever the scores are."""
    if type(outcome) is not Outcome or (_ADDED_BY_A_FORK and _uses_added_field(outcome)):
        raise UnknownRules("it returns a kind of outcome that the solver does not know")
    if outcome.points or outcome.goes_on:
        return "add", outcome.points, outcome.must_roll, outcome.memory
    if outcome.opponent_score is not None:
        read.add("opponent_score")
    elif outcome.score is None:
        return _WIPE if outcome.wipe else _BUST
    if outcome.score is not None or outcome.wipe:
        read.add("score")
    new_mine, new_theirs = outcome.scores_after(mine, theirs)
    if new_mine == theirs != mine == new_theirs:
        read |= SCORES
        return "end", None
    return "end", (new_mine - mine, new_theirs - theirs)


def _uses_added_field(outcome: Outcome) -> bool:
    return any(getattr(outcome, field.name) != field.default for field in _ADDED_BY_A_FORK)
