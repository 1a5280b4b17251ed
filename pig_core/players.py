"""The list of computer players. Each is a strategy: given a Position, it chooses a move."""

from collections.abc import Callable

from pig_core.asking import ask_strategy
from pig_core.game import Game, position_in
from pig_core.moves import sensible_moves, usual_roll
from pig_core.require import RuleError
from pig_core.rules import Move, Position

HUMAN, PERFECT = "human", "perfect"

# It returns True to roll, False to hold, a number of dice to roll, or the label of a button.
Strategy = Callable[[Position], bool | int | str]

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


def move_of(player: Strategy, game: Game) -> Move:
    """Return the move that this strategy makes. It is asked only if there is a choice.

    It may have to choose its dice where it can't hold. If it answers with a hold there, it rolls.
    """
    moves = sensible_moves(game)
    if len(moves) == 1:
        return moves[0]
    move = ask_strategy(player, position_in(game))
    return move if move in moves else usual_roll(game)
