"""What a strategy is made of: a position goes in, and True comes out to roll."""

from collections.abc import Callable
from dataclasses import dataclass

from pig_core import unsaid
from pig_core.game import Game, hold
from pig_core.rules import Faces, RuleError, Variant
from pig_core.watched import Watched

HUMAN, PERFECT = "human", "perfect"


@dataclass(frozen=True)
class Position(Watched):
    """All that a strategy can see."""

    score: int
    opponent_score: int
    turn_total: int
    target: int
    previous: Faces | None
    variant: Variant
    rolls: int = 0  # in this turn so far

    def __str__(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in vars(self).items())


Strategy = Callable[[Position], bool]

STRATEGIES: dict[str, Strategy] = {}


def strategy(function: Strategy) -> Strategy:
    """Register a computer player. The function's name is its id, and its docstring is its help."""
    return register_strategy(STRATEGIES, function)


def register_strategy(registry: dict[str, Strategy], function: Strategy) -> Strategy:
    if not callable(function):
        raise RuleError("write @strategy alone, with no title and no brackets")
    name = function.__name__
    if name in (HUMAN, PERFECT, *registry):
        raise RuleError(f"there is already a player called {name}: rename this one")
    registry[name] = function
    return function


def ask(player: Strategy, position: Position) -> bool:
    """Call the strategy, and insist on an answer."""
    try:
        answer: object = player(position)
        if isinstance(answer, bool):
            return answer
        raise RuleError(f"it returned {answer!r}, but must return True to roll or False to hold")
    except BaseException as error:
        error.add_note(f"with {position}")
        raise


def only_move(game: Game) -> bool | None:
    """Whether to roll, where there is nothing to decide: a forced roll, or a hold that wins."""
    if game.must_roll:
        return True
    if hold(game).winner == game.player:
        return False
    return None


def position_in(game: Game) -> Position:
    mine, theirs = game.scores[game.player], game.scores[game.opponent]
    return Position(
        mine, theirs, game.turn_total, game.target, game.previous, game.variant, game.rolls
    )


# This keeps programs working that were written before a position had this field.
unsaid.may_leave_unsaid(Position, "rolls")
