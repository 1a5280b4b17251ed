"""What a rule set is made of: a roll or a hold goes in, and an outcome comes out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from pig_core import unsaid
from pig_core.endings import Board, Ending, is_built_in, rounds
from pig_core.watched import Watched

MAX_TARGET = 1_000_000
MAX_LABEL = 32  # characters

Faces = tuple[int, ...]


class RuleError(Exception):
    """A mistake in a rule set or a strategy, worded for the person who wrote it."""


@dataclass(frozen=True)
class Roll(Watched):
    """All that a rule can see."""

    faces: Faces
    previous: Faces | None = None  # this turn's previous roll
    turn_total: int = 0  # before this roll
    rolls: int = 0  # in this turn, before this one
    memory: int = 0  # what the previous roll passed to `add`
    score: int = 0
    opponent_score: int = 0  # the highest of the others
    target: int = 100
    others: tuple[int, ...] = ()  # the other scores, starting with whoever plays next
    round: int = 1

    def __str__(self) -> str:
        """Only these three, so that a rule with `print(roll)` does not seem to read the scores."""
        faces, previous, total = self.faces, self.previous, self.turn_total
        return f"roll.faces={faces}, roll.previous={previous}, roll.turn_total={total}"

    def in_full(self) -> str:
        """With every other field that is not at its default."""
        parts = [str(self)]
        for field in fields(self)[3:]:
            value = getattr(self, field.name, field.default)
            if value != field.default and (field.name != "others" or len(self.others) > 1):
                parts.append(f"roll.{field.name}={value}")
        return ", ".join(parts)


@dataclass(frozen=True)
class Position(Watched):
    """All that a strategy, or a rule set's own hold, can see."""

    score: int
    opponent_score: int  # the highest of the others
    turn_total: int
    target: int
    previous: Faces | None
    variant: "Variant"
    rolls: int = 0  # in this turn so far
    others: tuple[int, ...] = ()  # the other scores, starting with whoever plays next
    round: int = 1

    def __str__(self) -> str:
        """Only these, so that `print(position)` does not seem to read everything."""
        scores = f"score={self.score}, opponent_score={self.opponent_score}"
        return f"{scores}, turn_total={self.turn_total}"

    def in_full(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in vars(self).items())


@dataclass(frozen=True)
class Outcome:
    """What a roll or a hold does: `add(points)`, `BUST`, `WIPE` or `end_turn(...)`."""

    points: int  # 0 ends the turn, unless `goes_on` is set
    must_roll: bool = False
    wipe: bool = False
    goes_on: bool = False
    memory: int = 0
    score: int | None = None  # the new banked scores, where they change
    opponent_score: int | None = None
    others: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        scores = [score for score in (self.score, self.opponent_score) if score is not None]
        scores += self.others or ()
        if self.ends_turn:
            clash = bool(self.must_roll or self.memory)
        else:
            clash = bool(self.wipe or scores)
        whole = all(type(number) is int for number in (self.points, self.memory, *scores))
        if not whole or clash or min(scores, default=0) < 0:
            raise RuleError("an outcome is add(points), BUST, WIPE or end_turn(...)")
        for flag in "must_roll", "wipe", "goes_on":
            if type(getattr(self, flag)) is not bool:
                object.__setattr__(self, flag, bool(getattr(self, flag)))

    @property
    def ends_turn(self) -> bool:
        return not (self.points or self.goes_on)

    def scores_after(self, mine: int, theirs: int) -> tuple[int, int]:
        if self.wipe:
            mine = 0
        elif self.score is not None:
            mine = self.score
        if self.opponent_score is not None:
            theirs = self.opponent_score
        elif self.others:
            theirs = max(self.others)
        return mine, theirs

    def __repr__(self) -> str:
        if not self.ends_turn:
            arguments = [str(self.points)]
            if self.must_roll:
                arguments.append("must_roll=True")
            if self.memory:
                arguments.append(f"memory={self.memory}")
            return f"add({', '.join(arguments)})"
        if self.others is not None:
            return f"end_turn({0 if self.wipe else self.score}, others={list(self.others)})"
        if (self.score, self.opponent_score) == (None, None):
            return "WIPE" if self.wipe else "BUST"
        return f"end_turn({0 if self.wipe else self.score}, {self.opponent_score})"


BUST = Outcome(0)
WIPE = Outcome(0, wipe=True)

# Four 20-sided dice have 160,000 rolls but few outcomes, and making one costs more than a rule.
_outcome = lru_cache(maxsize=4096)(Outcome)


def add(points: int, must_roll: bool = False, memory: int = 0) -> Outcome:
    """Add to the turn total, which stops at 0. The turn goes on.

    With `must_roll`, the player can't hold until the next roll. That roll sees `memory`.
    """
    if type(points) is not int or type(memory) is not int:
        points, memory = _whole("add()", points), _whole("memory", memory)
    return _outcome(points, bool(must_roll), False, not points, memory)


def end_turn(
    score: int | None = None, opponent_score: int | None = None, others: Iterable[int] | None = None
) -> Outcome:
    """Drop the turn total, set these banked scores, and end the turn. None leaves one as it is.

    `others` sets every other player's score, in the order of `roll.others`.
    """
    if score is not None and (type(score) is not int or score < 0):
        score = max(0, _whole("end_turn()", score))
    if opponent_score is not None and (type(opponent_score) is not int or opponent_score < 0):
        if isinstance(opponent_score, tuple | list):
            raise RuleError("to set all the other scores, write end_turn(score, others=[...])")
        opponent_score = max(0, _whole("end_turn()", opponent_score))
    if others is not None:
        if opponent_score is not None:
            raise RuleError("end_turn() takes opponent_score or others, but not both")
        if not isinstance(others, Iterable):
            raise RuleError(
                f"others= needs a list with a score for each other player, not {others!r}"
            )
        others = tuple([max(0, _whole("others=", each)) for each in others])
    return _outcome(0, False, score == 0, False, 0, score or None, opponent_score, others)


def _whole(user: str, value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    hint = " (divide with // to get one)" if isinstance(value, float) else ""
    if isinstance(value, tuple | list):
        hint = " (add the dice up with sum(roll.faces))"
    raise RuleError(f"{user} needs a whole number{hint}, not {value!r}")


Rule = Callable[[Roll], Outcome]
OnHold = Callable[[Position], Outcome]


@dataclass(frozen=True)
class Variant:
    """A rule, with the dice and the target that it is played with."""

    rule: Rule
    title: str
    dice: int = 1
    sides: int = 6
    target: int = 100
    movable_target: bool = False
    weights: tuple[int, ...] | None = None
    labels: tuple[str, ...] | None = None
    on_hold: OnHold | None = None  # in place of banking
    ending: Ending | None = None  # in place of winning at once at the target

    def __post_init__(self) -> None:
        # A cache changes no answer, but its lookups would read every field of every roll.
        for name in "rule", "on_hold", "ending":
            if hasattr(getattr(self, name), "cache_info"):
                object.__setattr__(self, name, getattr(self, name).__wrapped__)
        _require_functions(self.on_hold, self.ending)
        require_whole("dice", self.dice, 1, 4)
        require_whole("sides", self.sides, 2, 20)
        require_whole("target", self.target, 1, MAX_TARGET)
        for name in "weights", "labels":
            if (each := getattr(self, name)) is not None:
                if not isinstance(each, tuple | list) or len(each) != self.sides:
                    raise ValueError(
                        f"{name} must list one for each of {self.sides} sides, not {each!r}"
                    )
                object.__setattr__(self, name, tuple(each))
        for weight in self.weights or ():
            require_whole("each weight", weight, 1, MAX_TARGET)
        for label in self.labels or ():
            if not (isinstance(label, str) and label.strip() and len(label) <= MAX_LABEL):
                raise ValueError(
                    f"each label must be text of 1 to {MAX_LABEL} characters, not {label!r}"
                )

    def __repr__(self) -> str:
        return f"<rule set {self.id}>"

    @property
    def id(self) -> str:
        return self.rule.__name__

    @property
    def help(self) -> str:
        return help_of(self.rule)

    @property
    def functions(self) -> list[Callable[..., object]]:
        """All that someone wrote for it."""
        found: list[Callable[..., object] | None] = [self.rule, self.on_hold]
        if self.ending and not is_built_in(self.ending):
            found.append(self.ending)
        return [function for function in found if function]

    def all_faces(self) -> Iterator[Faces]:
        """Every possible roll."""
        return product(range(1, self.sides + 1), repeat=self.dice)

    def throw(self, dice: Random) -> Faces:
        if self.weights:
            return tuple(dice.choices(range(1, self.sides + 1), self.weights, k=self.dice))
        return tuple(dice.randint(1, self.sides) for _ in range(self.dice))

    def label(self, face: int) -> str:
        return self.labels[face - 1] if self.labels else str(face)

    def can_roll(self, faces: Faces) -> bool:
        return len(faces) == self.dice and all(
            type(face) is int and 1 <= face <= self.sides for face in faces
        )

    def judge(self, roll: Roll) -> Outcome:
        """Call the rule, and insist on an outcome."""
        try:
            outcome: object = self.rule(roll)
            if not isinstance(outcome, Outcome):
                raise RuleError(_what_to_return(outcome))
            if outcome.others is not None:
                _require_one_each(outcome.others, roll.others)
            return outcome
        except BaseException as error:
            blame(error, self.rule, "roll", roll.in_full())
            raise

    def judge_hold(self, position: Position) -> Outcome:
        """Call `on_hold`, and insist on an outcome that ends the turn."""
        assert self.on_hold
        try:
            outcome: object = self.on_hold(position)
            if not (isinstance(outcome, Outcome) and outcome.ends_turn):
                raise RuleError(_what_a_hold_returns(outcome))
            if outcome.others is not None:
                _require_one_each(outcome.others, position.others)
            return outcome
        except BaseException as error:
            blame(error, self.on_hold, "position", position.in_full())
            raise

    def is_over(self, board: Board) -> bool:
        """Call `ending`, and insist on True or False."""
        assert self.ending
        try:
            answer: object = self.ending(board)
            if answer is None:
                raise RuleError("it returned nothing: return False when the game goes on")
            if not isinstance(answer, bool):
                wanted = "True when the game is over, or else False"
                raise RuleError(f"it returned {answer!r}, but must return {wanted}")
            return answer
        except BaseException as error:
            blame(error, self.ending, "board", repr(board))
            raise


def blame(error: BaseException, function: Callable[..., object], argument: str, case: str) -> None:
    """Note on an error whose it is, and what that function was called with."""
    vars(error).update(function=function, argument=argument)
    error.add_note(f"with {case}")


def _require_functions(on_hold: object, ending: object) -> None:
    if on_hold is not None and not callable(on_hold):
        raise RuleError(f"on_hold= needs a function's name with no quotes, not {on_hold!r}")
    if on_hold is rounds or (callable(on_hold) and is_built_in(on_hold)):
        raise RuleError("that is an ending, so write ending= in place of on_hold=")
    if ending is rounds or type(ending) is int:
        raise RuleError(f"write ending=rounds({5 if ending is rounds else ending})")
    if ending is not None and not callable(ending):
        choices = "last_turn, equal_turns, rounds(5) or a function of your own"
        raise RuleError(f"ending= needs {choices}, with no quotes, not {ending!r}")


def _require_one_each(given: tuple[int, ...], others: tuple[int, ...]) -> None:
    if others and len(given) != len(others):  # alone, what is done to others is ignored
        wanted = f"one score for each other player, which here is {len(others)}"
        raise RuleError(f"others= needs {wanted}, but was given {list(given)}")


def _what_a_hold_returns(given: object) -> str:
    banking = "return end_turn(position.score + position.turn_total)"
    if given is None:
        return f"it returned nothing. To bank as usual, {banking}"
    return f"it returned {given!r}, but a hold ends the turn. To bank as usual, {banking}"


def help_of(function: Callable[..., object]) -> str:
    """Its docstring, on one line."""
    return " ".join((function.__doc__ or "").split())


def _what_to_return(given: object) -> str:
    if given is None:
        return "it returned nothing: is a `return` missing?"
    if isinstance(given, str) and given.strip().upper() in ("BUST", "WIPE"):
        return f"it returned the text {given!r}: write {given.strip().upper()} with no quotes"
    if given in (add, end_turn):
        return "it returned a function: call it, as in add(5) or end_turn()"
    wanted = f"add({given})" if type(given) is int and given > 0 else "add(points)"
    return f"it returned {given!r}, but must return {wanted}, BUST or WIPE"


VARIANTS: dict[str, Variant] = {}

_GUESSES = {  # keywords that people try, and what to write in their place
    "rounds": "ending=rounds({})",
    "turns": "ending=rounds({})",
    "last_turn": "ending=last_turn",
    "equal_turns": "ending=equal_turns",
    "hold": "on_hold=",
}


def register_variant(
    registry: dict[str, Variant],
    title: str,
    dice: int = 1,
    sides: int = 6,
    target: int = 100,
    **more: Any,
) -> Callable[[Rule], Rule]:
    if not isinstance(title, str) or not title.strip():
        raise RuleError('@variant needs a title in quotes, as in @variant("My Pig")')
    options = [each.name for each in fields(Variant)[2:]]
    for keyword, value in more.items():
        if keyword in _GUESSES:
            raise RuleError(f"@variant has no {keyword}=: write {_GUESSES[keyword].format(value)}")
        if keyword not in options:
            raise RuleError(
                f"@variant has no {keyword}=. It takes a title, then {', '.join(options)}"
            )

    def register(rule: Rule) -> Rule:
        if taken := registry.get(rule.__name__):
            line = taken.rule.__code__.co_firstlineno
            raise RuleError(f"the id {taken.id} is already used on line {line}: rename one")
        registry[rule.__name__] = Variant(rule, title, dice, sides, target, **more)
        return rule

    return register


def variant(
    title: str,
    dice: int = 1,
    sides: int = 6,
    target: int = 100,
    *,
    movable_target: bool = False,
    weights: Sequence[int] | None = None,
    labels: Sequence[str] | None = None,
    on_hold: OnHold | None = None,
    ending: Ending | None = None,
    **unknown: object,
) -> Callable[[Rule], Rule]:
    """Register a rule set. The function's name is its id, and its docstring is its help."""
    more: dict[str, object]
    more = {"movable_target": movable_target, "weights": weights, "labels": labels}
    more |= {"on_hold": on_hold, "ending": ending, **unknown}
    return register_variant(VARIANTS, title, dice, sides, target, **more)


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")


# These keep programs working that were written for earlier releases.
unsaid.may_leave_unsaid(
    Roll, ["rolls", "memory", "score", "opponent_score", "target", "others", "round"]
)
unsaid.may_leave_unsaid(Position, ["rolls", "others", "round"])
later = unsaid.later
