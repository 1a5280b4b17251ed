"""What a strategy is made of: a position goes in, and True comes out to roll."""

from collections.abc import Callable

from pig_core.game import Game, hold
from pig_core.game import position_in as position_in
from pig_core.lookahead import has_target
from pig_core.rules import Position as Position
from pig_core.rules import RuleError, blame

HUMAN, PERFECT = "human", "perfect"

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
        taken = getattr(registry.get(name), "__code__", None)
        where = f", on line {taken.co_firstlineno}" if taken else ""
        raise RuleError(f"there is already a player called {name}{where}: rename this one")
    registry[name] = function
    return function


def ask(player: Strategy, position: Position) -> bool:
    """Call the strategy, and insist on an answer."""
    try:
        answer: object = player(position)
        if isinstance(answer, bool):
            return answer
        if callable(answer):
            raise RuleError(
                "it returned a function, but must decide for itself: take one argument, position,"
                " and write, for example, return position.turn_total < 20"
            )
        raise RuleError(f"it returned {answer!r}, but must return True to roll or False to hold")
    except BaseException as error:
        blame(error, player, "position", position.in_full())
        raise


def only_move(game: Game) -> bool | None:
    """Whether to roll, where there is nothing to decide.

    That is a forced roll, or a hold that would win or lose at once.
    """
    if game.must_roll:
        return True
    if not (game.others or has_target(game.variant)):  # there is nothing to win, only a total
        return None
    winner = hold(game).winner
    return None if winner is None else winner != game.player
