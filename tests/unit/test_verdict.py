"""The verdict has a word, the accuracy and the worst habit, and the review agrees with it."""

import random

import pytest

from cookbook import SHIPPED
from forks import DATA
from pig_core import VARIANTS
from pig_core.players import STRATEGIES
from pig_core.solver import solve
from stand_ins import Device, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def holding_at(total, seed, opponent="easy", device=None):
    tab = Tab(device, seed=seed).start(variant="classic", opponent=opponent)
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total >= min(total, 100 - tab.game.scores[0]) else "r")
    return tab


def test_flawless_play_is_praised_and_the_same_dice_give_perfect_play_the_same_game():
    tab = Tab(seed=seed_for(6, 5)).start(10, opponent="easy")
    tab.play("rrh")
    assert tab.wait().text("#verdict") == (
        "Brilliant: 100% accuracy.\nWith these dice, perfect play wins too."
    )
    assert tab.open_review().verdict == tab.text("#verdict")
    assert tab.start().wait().text("#verdict") == ""


def test_the_accuracy_is_the_product_of_what_each_choice_left():
    tab, solution = holding_at(12, seed=1), solve("classic")
    accuracy = 1.0
    for step in tab.match.steps():
        chances = solution.chances_by_move(step.before)
        if step.before.player == 0:
            accuracy *= 1 - (max(chances.values()) - chances[step.choice])
    verdict = tab.text("#verdict")
    assert (numbers_in(verdict)[0], verdict.count("%")) == (round(100 * accuracy), 1)
    assert "You held too early." in verdict


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("total", "habit"), [(5, "held too early"), (45, "rolled on too long")])
def test_the_review_leads_with_the_verdicts_habit(seed, total, habit):
    tab = holding_at(total, seed)
    (choices,) = tab.open_review().choices
    assert (habit in tab.text("#verdict"), habit in choices.habits[0]) == (True, True)
    assert choices.lines
    lost = sum(numbers_in(line)[-1] for line in choices.habits)
    assert numbers_in(tab.text("#verdict")) == [pytest.approx(100 - lost, abs=0.7)]


@pytest.mark.parametrize("opponent", ["steady", "perfect"])
def test_perfect_play_is_what_duchess_does_in_that_seat_with_that_seed(opponent):
    tab = holding_at(10, seed=5, opponent=opponent)
    duchess = Tab(seed=5).start(variant="classic", players=["perfect", opponent]).wait(3600)
    assert numbers_in(tab.open_review().luck) == list(duchess.game.scores)


def test_nothing_is_said_of_perfect_play_where_the_game_cannot_be_played_again():
    STRATEGIES["moody"] = lambda position: position.turn_total < random.randint(10, 20)
    assert "perfect" not in holding_at(10, 1, "moody").text("#verdict") != ""
    tab = Tab(Device(game=(DATA / "save-v2.json").read_text("utf-8")))  # with other dice
    while tab.wait().game.winner is None:
        tab.play("h" if tab.game.turn_total >= 10 else "r")
    assert "perfect" not in tab.text("#verdict") != ""


def test_each_person_has_a_line_unless_they_never_had_a_choice():
    first = solve("quick", 10).first_player_wins
    tab = Tab(seed=seed_for(6, 5, 1, 4, 6)).start(10, names=["Al", "Bo"])
    tab.play("rrrrrh")
    al, bo = tab.wait().text("#verdict").splitlines()
    assert al == f"Shaky: {1 - first / 6:.0%} accuracy for Al. Al rolled on too long."
    assert numbers_in(bo) == [100]
    tab = Tab(seed=seed_for(1, 4, 6)).start(10, names=["Al", "Bo"])
    tab.play("rrrh")
    assert "Al" not in tab.wait().text("#verdict") != ""


def test_in_hog_the_habit_is_about_the_number_of_dice():
    VARIANTS["hog"] = SHIPPED["hog"]
    tab = Tab(seed=1).start(variant="hog", opponent="steady")
    while tab.wait().game.winner is None:
        tab.flow.choose_dice(1)
        tab.play("r")
    assert "too few dice" in tab.text("#verdict")


def test_the_chart_and_the_luck_are_the_persons_in_either_seat():
    tab = Tab(seed=seed_for(1, 6, 5)).start(10, players=["easy", "human"]).wait()
    tab.play("rrh")
    report = tab.open_review()
    assert (report.chart.seat, report.chart.lines[0][-1]) == (1, 1)
    assert (report.chart.title, report.luck) == (
        "Your chance to win, move by move",
        "The rolls that were made went your way. Perfect play’s game ends 11 to 0.",
    )


def test_luck_is_reconciled_with_perfect_play_where_they_point_opposite_ways():
    reconciled = 0
    for seed in range(8):
        tab = holding_at(10, seed, "perfect")
        luck = tab.open_review().luck
        mine, theirs = numbers_in(luck)
        if ("against you" if mine > theirs else "your way") in luck:
            reconciled += 1
            assert luck.count(".") == 3
    assert reconciled
