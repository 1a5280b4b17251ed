"""What a rule set is made of: a roll goes in, an outcome comes out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from pig_core.watched import Watched

MAX_TARGET = 1_000_000

Faces = tuple[int, ...]


class RuleError(Exception):
    """A mistake in a rule set or a strategy, worded for the person who wrote it."""


@dataclass(frozen=True)
class Roll(Watched):
    """All that a rule can see."""

    faces: Faces
    previous: Faces | None = None  # this turn's previous roll
    turn_total: int = 0  # before this roll

    def __str__(self) -> str:
        return ", ".join(f"roll.{name}={getattr(self, name)}" for name in Roll.__match_args__)


@dataclass(frozen=True)
class Outcome:
    """What a roll does. A rule returns `add(points)`, `BUST` or `WIPE`."""

    points: int  # none ends the turn
    must_roll: bool = False
    wipe: bool = False

    def __post_init__(self) -> None:
        clash = self.wipe if self.points else self.must_roll
        if type(self.points) is not int or self.points < 0 or clash:
            raise RuleError("an outcome is add(points), BUST or WIPE")

    def __repr__(self) -> str:
        if not self.points:
            return "WIPE" if self.wipe else "BUST"
        return f"add({self.points}{', must_roll=True' if self.must_roll else ''})"


BUST = Outcome(0)
WIPE = Outcome(0, wipe=True)

# Four 20-sided dice have 160,000 rolls but few outcomes, and making one costs more than a rule.
_outcome = lru_cache(maxsize=1024)(Outcome)


def add(points: int, must_roll: bool = False) -> Outcome:
    """Add to the turn total. With `must_roll`, the player can't hold until the next roll."""
    if type(points) is not int or points < 1:
        hint = " (divide with // to get one)" if isinstance(points, float) else ""
        raise RuleError(f"add() needs a whole number above 0{hint}, not {points!r}")
    return _outcome(points, bool(must_roll))


Rule = Callable[[Roll], Outcome]


@dataclass(frozen=True)
class Variant:
    """A rule, with the dice and the target that it is played with."""

    rule: Rule
    title: str
    dice: int = 1
    sides: int = 6
    target: int = 100
    movable_target: bool = False

    def __post_init__(self) -> None:
        require_whole("dice", self.dice, 1, 4)
        require_whole("sides", self.sides, 2, 20)
        require_whole("target", self.target, 1, MAX_TARGET)

    def __repr__(self) -> str:
        return f"<rule set {self.id}>"

    @property
    def id(self) -> str:
        return self.rule.__name__

    @property
    def help(self) -> str:
        return " ".join((self.rule.__doc__ or "").split())

    def all_faces(self) -> Iterator[Faces]:
        """Every way that the dice can fall, each as likely as the next."""
        return product(range(1, self.sides + 1), repeat=self.dice)

    def can_roll(self, faces: Faces) -> bool:
        return len(faces) == self.dice and all(
            type(face) is int and 1 <= face <= self.sides for face in faces
        )

    def judge(self, roll: Roll) -> Outcome:
        """Call the rule, and insist on an outcome."""
        try:
            outcome: object = self.rule(roll)
            if isinstance(outcome, Outcome):
                return outcome
            if outcome is None:
                raise RuleError("it returned nothing: is a `return` missing?")
            wanted = f"add({outcome})" if type(outcome) is int and outcome > 0 else "add(points)"
            raise RuleError(f"it returned {outcome!r}, but must return {wanted}, BUST or WIPE")
        except BaseException as error:
            error.add_note(f"with {roll}")
            raise


VARIANTS: dict[str, Variant] = {}


def variant(
    title: str, dice: int = 1, sides: int = 6, target: int = 100, *, movable_target: bool = False
) -> Callable[[Rule], Rule]:
    """Register a rule set. The function's name is its id, and its docstring is its help."""
    if not isinstance(title, str) or not title.strip():
        raise RuleError('@variant needs a title in quotes, as in @variant("My Pig")')

    def register(rule: Rule) -> Rule:
        if taken := VARIANTS.get(rule.__name__):
            line = taken.rule.__code__.co_firstlineno
            raise RuleError(f"the id {taken.id} is already used on line {line}: rename one")
        VARIANTS[rule.__name__] = Variant(rule, title, dice, sides, target, movable_target)
        return rule

    return register


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")
