"""Chances, duels and hold maps agree with the textbook, whatever the functions read and how."""

import pytest

from pig_core import Game, hold, roll
from pig_core.game import position_in
from pig_core.players import move_of
from pig_core.rules import HOLD
from pig_core.solver.hold_map import HoldKind
from pig_core.solver.solver import Solver
from random_readers import random_game
from solving import by_the_textbook, starter_wins


def assert_the_chances_agree(solver, textbook):
    solution, compared = solver.solution(), 0
    for game, expected in textbook.items():
        if game.round < 4 and max(game.scores) < 6 and solution.is_exact_at(game):
            assert solution.chances(game) == pytest.approx(tuple(expected), abs=1e-6), game
            compared += 1
    assert compared > 5


def states_of_a_turn(textbook, scores, round):
    return [g for g in textbook if (g.scores, g.player, g.round) == (scores, 0, round)]


def assert_the_pictures_agree(solver, textbook, strategy):
    """The textbook has no state in which a hold would win, so it knows only the holds by choice."""
    perfect, own = solver.hold_map(None, 2), solver.hold_map(strategy, 2)
    for scores, shown in perfect.at.items():
        states = states_of_a_turn(textbook, scores, 2)
        if not states or shown.kind is HoldKind.UNKNOWN:
            continue
        gains = [(textbook[g].hold - textbook[g].roll, g.turn_total) for g in states]
        surely = min((total for gain, total in gains if gain > 1e-5), default=99)
        perhaps = [total for gain, total in gains if gain > -1e-5]
        if shown.kind is HoldKind.CHOOSES:
            assert shown.total in perhaps, scores
            assert shown.total <= surely
        else:
            assert surely == 99 or (shown.kind is HoldKind.WINS and shown.total <= surely), scores
        start = Game(states[0].variant, 3, scores, round=2)
        assert own.at[scores][:2] == lowest_hold(start, strategy), scores


def lowest_hold(game, strategy):
    """Play every turn that the strategy can have, through the engine."""
    if move_of(strategy, game) == HOLD:
        return HoldKind.WINS if hold(game).winner == 0 else HoldKind.CHOOSES, game.turn_total
    after = (roll(game, *faces) for faces in game.variant.die.all_throws(1))
    holds = [lowest_hold(each, strategy) for each in after if each.rolls]
    holds = [each for each in holds if each[0] is not HoldKind.ROLLS_ON]
    return min(holds, key=lambda each: each[1], default=(HoldKind.ROLLS_ON, 0))


def perfect_starter(textbook):
    rolls = {position_in(g): c.says_roll(g) for g, c in textbook.items() if g.player == 0}
    return lambda position: rolls[position]


# For most other seeds the textbook takes ten seconds or more.
@pytest.mark.parametrize("seed", [0, 1, 3, 5, 7, 8, 12, 13, 15, 16, 21, 23, 24, 29, 31])
def test_every_answer_of_one_solver_agrees_with_the_textbook(seed):
    variant, first, second, cuts = random_game(seed)
    solver = Solver(variant, 3)
    expected = starter_wins(variant, 3, (first, second), **cuts)
    assert solver.duel(first, second)[0] == pytest.approx(expected, abs=1e-6)
    textbook = by_the_textbook(variant, 3, **cuts)
    assert_the_chances_agree(solver, textbook)
    assert_the_pictures_agree(solver, textbook, first)
    expected = 1 - starter_wins(variant, 3, (perfect_starter(textbook), second), **cuts)
    assert solver.duel(second, None)[1] == pytest.approx(expected, abs=1e-6)
