"""The solver is right for rule sets with a hold or an ending of their own."""

from dataclasses import replace

import pytest

from cookbook import cookbook
from pig_core import BUST, WIPE, Game, add, end_turn, init, last_turn, rounds
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_core.solver.solver import Solver
from solving import duel, in_the_page, starter_wins
from stand_ins import Tab

PLAIN = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Plain")
COIN = replace(PLAIN, sides=2)


# From plain value iteration, with scores and totals cut at two limits that gave the same digits.
@pytest.mark.parametrize(
    ("name", "changes", "target", "chance"),
    [
        ("fair_pig", {"ending": last_turn}, 50, 0.535538745),
        ("fair_pig", {}, 50, 0.441157455),
        ("fair_pig", {}, 100, 0.456420430),
        ("five_rounds", {"ending": rounds(1)}, 100, 0.304534555),
        ("five_rounds", {}, 100, 0.407765858),
        ("bumper", {}, 50, 0.535956065),
        ("bumper", {"ending": last_turn}, 50, 0.530957571),
        ("taxed", {}, 30, 0.539119249),
    ],
)
def test_known_values(name, changes, target, chance):
    variant = replace(cookbook().variants[name], **changes)
    assert solve(variant, target).first_player_wins == pytest.approx(chance, abs=1e-6)


def test_a_leader_rolls_on_past_the_target_and_the_last_to_play_rolls_until_ahead():
    variant = replace(PLAIN, ending=last_turn)
    solution = solve(variant, 30)
    games = [
        Game(variant, 30, (28, 28), 0, 2, (2,), rolls=1),
        Game(variant, 30, (40, 0), 1, 39, (2,), rolls=1),
        Game(variant, 30, (40, 0), 1, 41, (2,), rolls=1),
    ]
    assert [solution.chances(game).says_roll(game) for game in games] == [True, True, False]


def far_ahead(board):
    first, second, *_ = sorted(board.scores, reverse=True)
    return first >= board.target and first - second >= 25


def greedy(roll):
    if roll.rolls >= 2 and roll.faces == (2,):
        return BUST
    return add(sum(roll.faces), must_roll=roll.rolls == 0)


def behind(position):
    extra = 3 if position.score < position.opponent_score else 0
    return end_turn(position.score + position.turn_total + extra)


def costs_one(roll):
    return end_turn(roll.score - 1) if roll.faces == (1,) else add(roll.faces[0])


# Each was found by a separate program too.
@pytest.mark.parametrize(
    ("variant", "chance"),
    [
        (replace(PLAIN, target=50, ending=far_ahead), 0.542175),
        (Variant(greedy, "Greedy", ending=rounds(5)), 0.389109365),
        (Variant(costs_one, "Behind", sides=4, on_hold=behind, ending=rounds(1)), 0.2640396),
    ],
)
def test_the_page_solves_an_ending_of_ones_own_long_turns_and_a_useful_pass(variant, chance):
    assert in_the_page(variant, variant.target).first_player_wins == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize(
    "changes",
    [
        {"ending": lambda board: board.round > 2},
        {"ending": lambda board: board.round % 3 == 0 and max(board.scores) >= board.target},
        {"rule": lambda r: add(3) if r.round == 2 and not r.rolls else COIN.rule(r)},
        {"rule": lambda r: add(1) if r.round % 2 and not r.rolls else COIN.rule(r)},
        {"rule": lambda r: add(4) if r.round % 14 == 0 and not r.rolls else COIN.rule(r)},
    ],
)
def test_functions_that_read_the_round_agree_with_the_textbook(changes):
    variant = replace(COIN, **changes)
    expected = starter_wins(variant, 4, points=12, round=45)
    assert solve(variant, 4).first_player_wins == pytest.approx(expected, abs=1e-6)


def test_so_does_a_strategy_that_reads_the_round():
    def late_change(position):
        return position.turn_total < (1 if position.round < 3 else 3)

    def steady(position):
        return position.turn_total < 2

    expected = starter_wins(COIN, 6, (late_change, steady), round=3)
    assert duel(late_change, steady, COIN, 6)[0] == pytest.approx(expected, abs=1e-6)


def test_a_duel_that_needs_many_rounds_leaves_the_next_ones_work_as_it_was():
    def dawdler(position):
        return position.round % 6 == 0 and position.turn_total < 1

    solver = Solver(init("classic").variant, 12)
    assert sum(solver.duel(dawdler, dawdler)) == pytest.approx(1, abs=1e-6)
    assert solver._times_raised == 0


def test_scores_below_the_target_have_a_chance_even_if_perfect_play_avoids_them():
    def first_bank_of_15(roll):
        total = roll.turn_total + roll.faces[0]
        must_roll = roll.score == 0 and total < 15
        return BUST if 1 in roll.faces else add(roll.faces[0], must_roll=must_roll)

    variant = replace(cookbook().variants["bumper"], rule=first_bank_of_15, ending=last_turn)
    solution = in_the_page(variant, 50)
    assert all(solution.is_exact_at(Game(variant, 50, divmod(n, 50))) for n in range(2500))


def test_no_chance_is_given_past_the_scores_that_were_solved():
    variant = replace(PLAIN, ending=last_turn)
    with pytest.raises(ValueError, match="higher than any"):
        solve(variant, 10).chances(Game(variant, 10, (900, 900)))


@pytest.mark.usefixtures("sample_rules")
def test_the_coach_and_the_review_are_exact_in_a_game_with_a_last_turn():
    tab = Tab(seed=3).start(20, "final_say", opponent="perfect")
    tab.coach.toggle()
    assert tab.wait().is_solved
    while tab.wait().game.winner is None:
        tab.play("h" if tab.advice.better == "hold" else "r")
    review = tab.open_review()
    assert review.choices[0].lines == []


def test_a_rule_that_first_acts_in_a_late_round_is_the_same_however_it_is_written():
    def bonus_when(is_due):
        return replace(COIN, rule=lambda r: BUST if 1 in r.faces else add(5 if is_due(r) else 1))

    by_a_set = solve(bonus_when(lambda roll: roll.round in {14}), 10)
    by_comparing = solve(bonus_when(lambda roll: roll.round == 14), 10)
    assert by_a_set.first_player_wins == pytest.approx(by_comparing.first_player_wins, abs=1e-6)
    assert not by_a_set.is_exact_at(replace(init(by_a_set.variant, 10), round=500))


def test_no_number_to_hold_at_is_named_where_it_is_best_to_pass():
    variant = replace(PLAIN, rule=lambda r: WIPE if 1 in r.faces else add(3), ending=rounds(2))
    solution, game = solve(variant), Game(variant, 100, (21, 0), 0, round=2)
    assert (solution.chances(game).says_roll(game), solution.threshold(game)) == (False, None)
