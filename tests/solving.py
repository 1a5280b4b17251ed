"""Short ways to ask the solver, and to compare it with the textbook's."""

from dataclasses import replace

import pytest

from pig_core import BUST, add, init
from pig_core.endings import rounds_of
from pig_core.odds.limits import IN_PAGE
from pig_core.odds.solution import Chances
from pig_core.players import move_of
from pig_core.rules import Variant
from pig_core.solver import textbook
from pig_core.solver.solver import Solver


def plain(roll):
    return BUST if 1 in roll.faces else add(sum(roll.faces))


PLAIN = Variant(plain, "Plain")  # Classic Pig, whatever a fork has done to variants.py


def holds_at(total):
    return lambda position: position.turn_total < total


def duel(first, second, variant, target):
    """Return the chance that `first` wins when it starts, and when not. None is perfect play."""
    return Solver(variant, target).duel(first, second)


def in_the_page(variant, target):
    return Solver(variant, target, IN_PAGE).solution()


_published = {}


def as_published(variant):
    """Solve a rule set at its own target, as the build does, once for all the tests."""
    key = replace(variant, rule=variant.rule.__code__)  # equal for two runs of the same source
    if key not in _published:
        _published[key] = in_the_page(variant, variant.target)
    return _published[key]


def moves_by_the_textbook(variant, target, players=(None, None), endless=0.5, **cuts):
    """Return the chance after each move, in each position."""
    cuts.setdefault("round", (rounds_of(variant.ending) or 0) + 1)
    return textbook.solve(init(variant, target), players, textbook.Cuts(**cuts), endless)


def by_the_textbook(*given, **more):
    """Return the chances after the best roll and after a hold, in each position."""
    by_move = moves_by_the_textbook(*given, **more)
    return {game: Chances.of(chances) for game, chances in by_move.items()}


def starter_wins(variant, target, players=(None, None), **cuts):
    """Return the chance that the first player wins, by the textbook."""
    start = init(variant, target)
    chances = moves_by_the_textbook(variant, target, players, **cuts)[start]
    return chances[move_of(players[0], start)] if players[0] else max(chances.values())


def assert_exact(solution, variant, target, **cuts):
    """Assert that every position near the game's own scores has the textbook's chances."""
    assert solution.is_exact_at(init(variant, target))
    for game, expected in moves_by_the_textbook(variant, target, **cuts).items():
        is_near = max(game.scores[game.player] + game.turn_total, *game.scores) < target + 3
        if is_near:
            assert solution.is_exact_at(game), f"no figure for {game}"
            assert solution.chances_by_move(game) == pytest.approx(expected, abs=1e-6), game
