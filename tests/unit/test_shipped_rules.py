"""The rule sets play as they did when they shipped, which no other test depends on."""

import pytest

from pig_core import VARIANTS, hold, init, roll, variants
from pig_core.players import STRATEGIES
from solving import as_published, duel, in_the_page
from stand_ins import Tab, numbers_in, seed_for


@pytest.fixture(autouse=True)
def pins_the_old_rule():
    print(
        "This test pins a rule set as it first shipped. If you changed or deleted that rule set on"
        " purpose, your rule is fine: change or delete its example in this file."
        " It does not stop your site from being published."
    )


SETUPS = {  # title, dice, target
    "quick": ("Quick Pig", 1, 30),
    "classic": ("Classic Pig", 1, 100),
    "two_sixes": ("Pig 2.0", 1, 100),
    "moving_target": ("Pig 3.0", 1, 100),
    "two_dice": ("Pig 4.0", 2, 100),
    "snake_eyes": ("Snake Eyes", 2, 100),
    "big_pig": ("Big Pig", 2, 100),
    "hot_doubles": ("Hot Doubles", 2, 100),
}

# The moves (h holds; 34 is a 3 and a 4), then the scores, the turn total and whose turn it is.
EXAMPLES = [
    ("quick", "2 3 4 5 6 6", (0, 0), 26, 0),
    ("quick", "5 h h 6 1", (5, 0), 0, 1),
    ("classic", "2 3 4 5 6 6", (0, 0), 26, 0),
    ("classic", "5 h h 6 1", (5, 0), 0, 1),
    ("two_sixes", "5 h 4 h 6 6", (0, 4), 0, 1),
    ("two_sixes", "5 h h 6 2 6 5 5", (5, 0), 24, 0),
    ("two_sixes", "5 h h 6 1", (5, 0), 0, 1),
    ("two_sixes", "6 h 6", (6, 0), 6, 1),
    ("two_sixes", "6 h h 6", (6, 0), 6, 0),
    ("moving_target", "6 6 h 4 1", (12, 0), 0, 0),
    ("two_dice", "34 66 66", (0, 0), 31, 0),
    ("two_dice", "34 h 22 15", (7, 0), 0, 0),
    ("two_dice", "34 61", (0, 0), 0, 1),
    ("two_dice", "34 h h 22 11", (7, 0), 0, 1),
    ("snake_eyes", "34 66 h h 22 51", (19, 0), 0, 1),
    ("snake_eyes", "34 h 23 h 22 11", (0, 5), 0, 1),
    ("big_pig", "11", (0, 0), 25, 0),
    ("big_pig", "33 66 25", (0, 0), 43, 0),
    ("big_pig", "25 h h 33 14", (7, 0), 0, 1),
    ("hot_doubles", "33 h", (0, 0), 6, 0),
    ("hot_doubles", "33 25 h", (13, 0), 0, 1),
    ("hot_doubles", "25 h h 33 14", (7, 0), 0, 1),
    ("hot_doubles", "25 h h 33 11", (0, 0), 0, 1),
    ("highway_pig", "25 h 34 22", (3, 11), 0, 0),
    ("truffle_hunt", "3 5 2 h", (0, 0), 18, 0),
    ("hot_streak", "4 5 6 6 2 4", (0, 0), 56, 0),
    ("last_word", "6 6 h 4 1", (12, 0), 0, 0),
    ("skunk", "34 h 23 h 22 11", (0, 5), 0, 1),
    ("hog", "23456 6616 6", (26, 0), 0, 1),
    ("stop_or_go", "1111111233 222 131 1 1222222223", (0, 0), 11, 0),
    ("stop_or_go", "1111111122 h 1111111122 23", (8, 0), 0, 0),
]


def test_pins_the_old_preselected_rule_set():
    assert variants.PRESELECTED == "quick"


@pytest.mark.parametrize("name", SETUPS)
def test_pins_the_old_setup(name):
    variant = VARIANTS[name]
    assert (variant.title, variant.dice, variant.target, variant.sides) == (*SETUPS[name], 6)
    assert variant.movable_target == (name == "moving_target")


@pytest.mark.parametrize(("name", "moves", "scores", "total", "player"), EXAMPLES)
def test_pins_the_old_rule(name, moves, scores, total, player):
    game = init(name)
    for move in moves.split():
        game = hold(game) if move == "h" else roll(game, *map(int, move))
    assert (game.scores, game.turn_total, game.player) == (scores, total, player)


# From plain value iteration over every state. Neller and Presser print 53.06% for the first.
@pytest.mark.parametrize(
    ("name", "target", "chance"),
    [
        ("classic", 100, 0.530592725),
        ("quick", 30, 0.567914744),
        ("moving_target", 30, 0.567914744),
        ("two_sixes", 100, 0.528784079),
        ("two_sixes", 30, 0.550234210),
        ("two_dice", 100, 0.529894579),
        ("snake_eyes", 100, 0.519558894),
        ("big_pig", 100, 0.535963071),
        ("highway_pig", 50, 0.515243182),
        ("last_word", 100, 0.527952324),
        ("skunk", 100, 0.414453717),
    ],
)
def test_pins_the_old_rules_chance_under_perfect_play(name, target, chance):
    variant = VARIANTS[name]
    solution = as_published(variant) if target == variant.target else in_the_page(variant, target)
    assert solution.first_player_wins == pytest.approx(chance, abs=1e-7)


def test_pins_that_the_page_solves_a_long_game_with_wipes():
    solution = in_the_page(VARIANTS["snake_eyes"], 200)
    assert solution.first_player_wins == pytest.approx(0.51, abs=0.01)


def test_pins_that_the_coach_is_exact_in_skunk():
    tab = Tab(seed=103).start(variant="skunk")
    tab.coach.toggle()
    assert numbers_in(tab.wait().advice.roll) == [41.4]
    while tab.game.winner is None:
        tab.play("h" if tab.advice.better == "hold" else "r")
    assert [each.lines for each in tab.open_review().choices] == [[], []]
    assert tab.worker.jobs == []


def test_pins_the_old_strategies():
    game = VARIANTS["classic"], 100
    steady = STRATEGIES["steady"]
    assert (duel(steady, steady, *game))[0] == pytest.approx(0.5347, abs=5e-5)
    assert max(duel(STRATEGIES["easy"], steady, *game)) < 0.35


@pytest.mark.parametrize(
    ("name", "seed", "rolls", "said", "is_a_bust"),
    [
        ("highway_pig", 13, 1, "That ends the turn with nothing to gain", False),
        ("two_sixes", seed_for(6, 6), 2, "There was no banked score to lose", True),
    ],
)
def test_pins_the_old_words_for_a_roll_with_nothing_to_take(name, seed, rolls, said, is_a_bust):
    tab = Tab(seed=seed).start(variant=name)
    tab.play("r" * rolls)
    assert said in tab.status
    assert tab.match.turn[-1].is_losing_roll == is_a_bust
