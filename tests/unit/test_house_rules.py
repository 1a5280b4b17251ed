"""House rules, such as the cookbook's, are checked, solved, played and told of correctly."""

import ast
from collections import Counter
from dataclasses import replace

import pytest

from cookbook import cookbook
from pig_core import BUST, WIPE, Game, Position, Roll, add, end_turn, init, roll
from pig_core.check.checker import check
from pig_core.game import position_in
from pig_core.match import Match, Seat, Throw, dealt
from pig_core.rules import Variant
from pig_core.solver import Unsolvable, solve
from pig_web.game.words.labels import how_it_ended
from pig_web.game.words.status import narrate
from solving import assert_exact, in_the_page


def test_the_cookbook_passes_the_check():
    source, variants, strategies = cookbook()
    assert check({"cookbook": ast.parse(source)}, variants.values(), strategies.values()) == []


# From plain value iteration over every state that can be reached.
@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("catch_up", 0.526410837),
        ("on_the_board", 0.534290806),
        ("gift", 0.533886729),
        ("three_rolls", 0.564159720),
        ("three_sixes", 0.545182740),
        ("halving", 0.545034091),
        ("loaded", 0.562174506),
    ],
)
def test_the_cookbooks_known_values_to_50(name, chance):
    variant = cookbook().variants[name]
    assert in_the_page(variant, 50).first_player_wins == pytest.approx(chance, abs=1e-7)


# The first was confirmed by a separate program. The rest are from another method of ours.
@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("penalty", 0.5228435),
        ("empties", 0.5284770),
        ("two_safe_rolls", 0.5455229),
        ("second_chance", 0.5606840),
    ],
)
def test_the_page_solves_house_rules_to_100(name, chance):
    solution = in_the_page(cookbook().variants[name], 100)
    assert solution.first_player_wins == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize("name", ["no_overshoot", "trading_places", "piglet", "near_the_end"])
def test_the_rest_agree_with_the_textbook(name):
    assert_exact(solve(cookbook().variants[name], 8), cookbook().variants[name], 8)


def test_a_rule_that_perfect_play_avoids_still_counts_where_it_applies():
    variant = cookbook().variants["near_the_end"]
    solution = in_the_page(variant, 100)
    # Needing 1, any face but a 1 wins. After a 1 it is the other's turn, against nothing.
    wiped = 1 - solution.chances(Game(variant, 100, (50, 0))).best
    chance = solution.chances(Game(variant, 100, (99, 50))).roll
    assert chance == pytest.approx(5 / 6 + wiped / 6, abs=1e-6)


@pytest.mark.parametrize(
    ("rule", "dice", "sides", "why"),
    [
        (
            lambda r: add(1, must_roll=True) if r.turn_total > 10 else add(2),
            1,
            6,
            "over 8,000 states",
        ),
        (lambda r: add(0) if r.turn_total else add(2), 1, 6, "for ever"),
        (
            lambda r: BUST if r.faces == r.previous else add(sum(r.faces)),
            4,
            20,
            "over 200,000 cases",
        ),
        (
            lambda r: BUST if r.score or 1 in r.faces or r.turn_total else add(2),
            1,
            6,
            r"from \d+ to",
        ),
    ],
)
def test_a_hopeless_rule_is_refused_with_its_reason(rule, dice, sides, why):
    with pytest.raises(Unsolvable, match=why):
        in_the_page(Variant(rule, "Hopeless", dice, sides), 20)


def test_values_are_equal_only_if_every_field_is():
    assert (end_turn(), end_turn(score=0), end_turn(-5)) == (BUST, WIPE, WIPE)
    assert add(0) != BUST
    seen = []
    variant = Variant(lambda roll: seen.append(roll) or add(6), "Spy")
    game = roll(roll(Game(variant, 40, (3, 9)), 6), 6)
    assert seen[1] == Roll((6,), (6,), 6, 1, 0, 3, 9, 40, (9,)) != Roll((6,), (6,), 6)
    assert game == Game(variant, 40, (3, 9), 0, 12, (6,), rolls=2) != replace(game, round=2)
    assert position_in(game) == Position(3, 9, 12, 40, (6,), variant, 2, (9,))


@pytest.mark.parametrize(
    ("outcome", "scores", "note"),
    [
        (add(0), (10, 8, 20), None),
        (add(-9), (10, 8, 20), None),
        (end_turn(21, 16), (21, 8, 16), "Banked 11"),
        (end_turn(None, 27), (10, 8, 27), "Gave away 7"),
        (end_turn(20, 10), (20, 8, 10), "Banked 10"),
        (end_turn(19), (19, 8, 20), "Banked 9"),
        (end_turn(6, 15), (6, 8, 15), "Lost 11"),
        (end_turn(30, 31), (30, 8, 31), "Banked 20"),
        (end_turn(None, 30), (10, 8, 30), "Lost 7"),
    ],
)
def test_any_outcome_is_played_and_noted_under_the_score(outcome, scores, note):
    game = Game(Variant(lambda roll: outcome, "Any"), 30, (10, 8, 20), 0, 7, (3,), rolls=2)
    match = Match(game, (Seat("Al"), Seat("Bo"), Seat("Cy")))
    step = match.play(Throw((2,)))
    assert step.after.scores == scores
    assert (how_it_ended(step) if step.ends_turn else None) == note
    assert step.after.previous == (None if note else (2,))


def test_loaded_dice_fall_by_their_weights_and_labels_are_spoken():
    variant = Variant(lambda roll: add(1), "Coin", sides=2, weights=[1, 3], labels=["<b>", "🐷"])
    match = Match(init(variant))
    assert Counter(dealt(seed, match.game, 1) for seed in range(4000))[2,] == pytest.approx(
        3000, abs=110
    )
    assert "<b>" in " ".join(narrate(match, match.play(Throw((1,))))).strip()


@pytest.mark.parametrize(
    "options",
    [
        {"weights": (1, 2)},
        {"weights": (0,) * 6},
        {"weights": (0.5,) * 6},
        {"labels": "abcdef"},
        {"labels": [1] * 6},
    ],
)
def test_bad_weights_and_labels_are_named(options):
    with pytest.raises(ValueError, match=r"weight|label"):
        Variant(lambda roll: BUST, "Any", **options)
