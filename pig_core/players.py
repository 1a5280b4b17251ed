"""The list of computer players. Each is a strategy: given a Position, it returns True to roll."""

from collections.abc import Callable

from pig_core.game import Game, hold
from pig_core.lookahead import has_target
from pig_core.require import RuleError
from pig_core.rules import Position

HUMAN, PERFECT = "human", "perfect"

Strategy = Callable[[Position], bool]

STRATEGIES: dict[str, Strategy] = {}


def strategy(function: Strategy) -> Strategy:
    """Register a computer player. The function's name is its id, and its docstring is its help."""
    return register_strategy(STRATEGIES, function)


def register_strategy(registry: dict[str, Strategy], function: Strategy) -> Strategy:
    """Add a strategy to this registry. The workshop has its own."""
    if not callable(function):
        raise RuleError("write @strategy alone, with no title and no brackets")
    name = function.__name__
    if name in (HUMAN, PERFECT, *registry):
        taken = getattr(registry.get(name), "__code__", None)
        where = f", on line {taken.co_firstlineno}" if taken else ""
        raise RuleError(f"there is already a player called {name}{where}: rename this one")
    registry[name] = function
    return function


def only_move(game: Game) -> bool | None:
    """Return True if the player must roll, False if they must hold, or None if they can choose.

    There is no choice when the rule forces a roll, or when holding would win or lose at once.
    """
    if game.must_roll:
        return True
    if not (game.others or has_target(game.variant)):  # there is nothing to win, only a total
        return None
    winner = hold(game).winner
    return None if winner is None else winner != game.player
