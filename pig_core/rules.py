"""The parts of a rule set. A rule is given a `Roll`, and returns an outcome such as `add(4)`.

`@variant` wraps a rule in a `Variant`, and lists that in `VARIANTS`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pig_core import require
from pig_core.dice import Die, Faces, middle
from pig_core.endings import Ending, is_built_in

MAX_TARGET = 1_000_000


class Move(NamedTuple):
    """One thing that a player can choose to do. moves.py lists those that are allowed."""

    dice: int  # how many to throw, or 0 to hold
    button: str = ""  # the label of one of the rule set's own buttons, in place of Roll


HOLD = Move(dice=0)


@dataclass(frozen=True)
class Roll:
    """Describes one roll to a rule. A rule can see nothing else."""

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
        """Show only three fields, so that `print(roll)` does not count as reading the scores."""
        faces, previous, total = self.faces, self.previous, self.turn_total
        return f"roll.faces={faces}, roll.previous={previous}, roll.turn_total={total}"


@dataclass(frozen=True)
class Position:
    """Describes the game to a strategy, or to a rule set's own hold. They can see nothing else."""

    score: int
    opponent_score: int  # the highest of the others
    turn_total: int
    target: int
    previous: Faces | None
    variant: "Variant"
    rolls: int = 0  # in this turn so far
    others: tuple[int, ...] = ()  # the other scores, starting with whoever plays next
    round: int = 1
    dice: tuple[int, ...] = (1,)  # the numbers of dice that may be thrown now, the lowest first
    memory: int = 0  # what the last roll passed to `add`

    def __str__(self) -> str:
        """Show only three fields, so that `print(position)` does not count as reading them all."""
        scores = f"score={self.score}, opponent_score={self.opponent_score}"
        return f"{scores}, turn_total={self.turn_total}"


@dataclass(frozen=True)
class Add:
    """The outcome that adds points and lets the turn go on. Call `add` to make one."""

    points: int
    must_roll: bool = False
    memory: int = 0
    say: str = field(default="", compare=False)  # left out of ==, as it has no effect on play
    dice: tuple[int, ...] = ()  # how many the next roll may throw; empty for the usual

    def __repr__(self) -> str:
        must_roll = ", must_roll=True" if self.must_roll else ""
        memory = f", memory={self.memory}" if self.memory else ""
        dice = f", dice={self.dice if len(self.dice) > 1 else self.dice[0]}" if self.dice else ""
        return f"add({self.points}{must_roll}{memory}{dice})"


@dataclass(frozen=True)
class EndTurn:
    """The outcome that ends the turn with these banked scores. Call `end_turn` to make one.

    A score of None is left as it is.
    """

    score: int | None = None
    opponent_score: int | None = None
    others: tuple[int, ...] | None = None
    say: str = field(default="", compare=False)

    def scores_after(self, mine: int, theirs: int) -> tuple[int, int]:
        """Return the player's score and the highest of the others, given what they were before."""
        if self.score is not None:
            mine = self.score
        if self.opponent_score is not None:
            theirs = self.opponent_score
        elif self.others:
            theirs = max(self.others)
        return mine, theirs

    def __repr__(self) -> str:
        if self in (BUST, WIPE):
            return "BUST" if self == BUST else "WIPE"
        if self.others is not None:
            return f"end_turn({self.score}, others={list(self.others)})"
        return f"end_turn({self.score}, {self.opponent_score})"


Outcome = Add | EndTurn

BUST = EndTurn()
WIPE = EndTurn(score=0)


def add(
    points: int,
    must_roll: bool = False,
    memory: int = 0,
    say: str = "",
    dice: int | Sequence[int] | None = None,
) -> Add:
    """Add to the turn total, which stops at 0. The turn goes on.

    With `must_roll`, the player can't hold until the next roll. That roll sees `memory`.
    It throws this many `dice`, or offers that choice. Left out, it is what `@variant` says.
    The page shows and speaks `say` with the move.
    """
    points, memory = require.whole("add()", points), require.whole("memory", memory)
    counts = () if dice is None else require.dice_counts(dice)
    return Add(points, bool(must_roll), memory, require.short_text(say), counts)


def end_turn(
    score: int | None = None,
    opponent_score: int | None = None,
    others: Iterable[int] | None = None,
    say: str = "",
) -> EndTurn:
    """Drop the turn total, set these banked scores, and end the turn. None leaves one as it is.

    `others` sets every other player's score, in the order of `roll.others`. Scores stop at 0.
    The page shows and speaks `say` with the move.
    """
    require.one_way_to_set_the_others(opponent_score, others)
    if score is not None:
        score = max(0, require.whole("end_turn()", score))
    if opponent_score is not None:
        opponent_score = max(0, require.whole("end_turn()", opponent_score))
    if others is not None:
        others = tuple(max(0, require.whole("others=", each)) for each in others)
    return EndTurn(score, opponent_score, others, require.short_text(say))


Rule = Callable[[Roll], Outcome]
OnHold = Callable[[Position], Outcome]


@dataclass(frozen=True)
class Variant:
    """A rule set: a rule, with the dice, the target and the ending that it is played with."""

    rule: Rule
    title: str
    # How many are thrown. If a choice is given, such as range(1, 11), that moves to
    # `choice_of_dice` and this is its middle number. So a strategy can always do sums with it.
    dice: int = 1
    sides: int = 6
    target: int = 100
    movable_target: bool = False
    weights: tuple[int, ...] | None = None
    labels: tuple[str, ...] | None = None
    on_hold: OnHold | None = None  # in place of banking
    ending: Ending | None = None  # in place of winning at once at the target
    buttons: tuple[tuple[str, Rule], ...] = ()  # each one's label and function
    choice_of_dice: tuple[int, ...] = ()  # empty unless the player chooses

    def __post_init__(self) -> None:
        # A cache changes no answer, but its lookups would read every field of every roll.
        for name in "rule", "on_hold", "ending":
            if hasattr(getattr(self, name), "cache_info"):
                object.__setattr__(self, name, getattr(self, name).__wrapped__)
        require.functions(self.on_hold, self.ending)
        require.no_function(self.dice, self.sides, self.target)
        if len(counts := require.dice_counts(self.dice)) > 1:  # as in dice=range(1, 11)
            object.__setattr__(self, "choice_of_dice", counts)
        object.__setattr__(self, "dice", middle(counts))
        require.between("sides", self.sides, 2, 20)
        require.between("target", self.target, 1, MAX_TARGET)
        object.__setattr__(self, "weights", require.weights(self.weights, self.sides))
        object.__setattr__(self, "labels", require.labels(self.labels, self.sides))
        object.__setattr__(self, "buttons", require.buttons(self.buttons))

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
        """The functions that someone wrote for it: the rule, any hold, ending or buttons."""
        own_ending = None if self.ending and is_built_in(self.ending) else self.ending
        functions = self.rule, self.on_hold, own_ending, *dict(self.buttons).values()
        return [function for function in functions if function]

    @property
    def die(self) -> Die:
        return Die(self.sides, self.weights)

    @property
    def dice_counts(self) -> tuple[int, ...]:
        """The numbers of dice that a turn's first roll may throw."""
        return self.choice_of_dice or (self.dice,)

    @property
    def button_labels(self) -> tuple[str, ...]:
        return tuple(label for label, _ in self.buttons)

    def rule_for(self, button: str) -> Rule:
        """Return the function of the button with this label, or the rule if there is no label."""
        return dict(self.buttons)[button] if button else self.rule

    def label(self, face: int) -> str:
        """Return the text that is shown for this face."""
        return self.labels[face - 1] if self.labels else str(face)


def help_of(function: Callable[..., object]) -> str:
    """Return a function's docstring on one line, to be shown to the players."""
    return " ".join((function.__doc__ or "").split())


VARIANTS: dict[str, Variant] = {}


def variant(
    title: str,
    dice: int | Sequence[int] = 1,
    sides: int = 6,
    target: int = 100,
    *,
    movable_target: bool = False,
    weights: Sequence[int] | None = None,
    labels: Sequence[str] | None = None,
    on_hold: OnHold | None = None,
    ending: Ending | None = None,
    buttons: Mapping[str, Rule] | None = None,
    **unknown: object,
) -> Callable[[Rule], Rule]:
    """Register a rule set. The function's name is its id, and its docstring is its help."""
    more = {"movable_target": movable_target, "weights": weights, "labels": labels, **unknown}
    more |= {"on_hold": on_hold, "ending": ending, "buttons": buttons}
    return register_variant(VARIANTS, title, dice, sides, target, **more)


def register_variant(
    registry: dict[str, Variant], title: str, dice: Any, sides: int, target: int, **more: Any
) -> Callable[[Rule], Rule]:
    """Return a decorator that adds a rule set to this registry. The workshop has its own."""
    require.title(title)
    not_keywords = "rule", "title", "choice_of_dice"
    require.known_keywords(more, [n for n in Variant.__match_args__ if n not in not_keywords])

    def register(rule: Rule) -> Rule:
        require.free_id(registry.get(rule.__name__))
        registry[rule.__name__] = Variant(rule, title, dice, sides, target, **more)
        return rule

    return register
