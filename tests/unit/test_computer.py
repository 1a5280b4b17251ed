"""A computer moves at its own pace and as well as it can, and a review is exact or says why not."""

import pytest

from pig_core import hold, init, roll
from pig_core.players import STRATEGIES
from pig_core.solver import solve
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_each_side_moves_only_for_itself_with_the_same_dice():
    tab = Tab(seed=seed_for(3, "h", 5, 4)).start(opponent="easy").wait()
    assert tab.moves == ""
    tab.play("rhrhrr")
    assert (tab.moves, tab.allowed) == ("3 h", set())
    assert [tab.wait(seconds).moves for seconds in (1.1, 0.2, 60)] == ["3 h", "3 h 5", "3 h 5 4 h"]


def test_the_perfect_player_makes_the_solvers_moves():
    tab = Tab(seed=seed_for("h", 6, 6, 5, 4)).start(variant="classic", opponent="perfect")
    tab.play("h")
    game, solution = hold(init("classic")), solve("classic")
    for move in tab.wait().moves.split()[1:]:
        assert solution.chances(game).says_roll(game) == (move != "h")
        game = hold(game) if move == "h" else roll(game, int(move))
    assert (game.scores, tab.match.is_approximate) == ((0, 21), False)


def test_reload_new_game_and_a_new_target_in_the_middle_of_its_turn():
    tab = Tab(seed=seed_for("h", 5, 4, 6)).start(40, "mover", opponent="perfect")
    tab.play("h")
    tab.wait(1.5).flow.new_game()
    assert tab.wait().moves == "h 5"
    tab = tab.reload().wait(1)
    tab.flow.change_target("9")
    assert (tab.wait().moves, tab.game.winner) == ("h 5 4 t9 h", 1)
    tab.start(opponent="steady").play("h")
    tab.start().play("h")
    assert tab.wait().moves == "h"


def test_it_waits_while_the_tab_is_hidden():
    tab = Tab().start(opponent="easy")
    tab.play("h")
    tab.hidden = True
    assert tab.wait().moves == "h"


def test_a_table_is_solved_once():
    tab = Tab().start(40, opponent="perfect")
    assert tab.scene.seat_texts["level"][1] == "solving 0%"
    assert (tab.wait().scene.seat_texts["level"][1], len(tab.device.solved)) == ("perfect", 1)
    assert tab.reload().wait(0.05).scene.seat_texts["level"][1] == "perfect"


def test_a_published_table_needs_no_solving():
    tab = Tab().start(variant="classic", opponent="perfect").wait()
    assert (tab.is_solved, tab.device.solved) == (True, {})
    assert tab.worker.jobs == []


def test_what_cannot_be_solved_is_played_for_points():
    tab = Tab(seed=seed_for("h", 5, 1)).start(5000, "classic", opponent="perfect")
    tab.coach.toggle()
    assert tab.wait().advice[:3] == ("", "", "")
    assert 3.3 in numbers_in(tab.advice.why)
    assert "points alone" in tab.notice
    tab.play("h")
    assert (tab.wait().moves, tab.match.is_approximate) == ("h 5 1", True)


def test_a_strategy_that_fails_in_play_says_so_and_holds():
    STRATEGIES["careless"] = lambda position: None
    tab = Tab().start(opponent="careless")
    tab.play("h")
    assert tab.wait().moves == "h h"
    assert "careless failed" in tab.notice


@pytest.mark.parametrize("first_target", [20, 5000])
def test_a_review_has_chances_only_if_every_target_was_solved(first_target):
    tab = Tab(seed=seed_for(6, 5)).start(first_target, "mover")
    tab.play("r")
    tab.flow.change_target("11")
    tab.play("rh")
    review = tab.open_review()
    if first_target == 20:
        assert review.causes[-2][0] == "Changes of target"
    else:
        assert "not solved" in review.note
        assert "%" not in str(review)
        assert review.choices == []


@pytest.mark.parametrize("before", ["", "r"])
def test_a_target_under_which_nobody_moved_costs_the_review_nothing(before):
    tab, plain = (Tab(seed=seed_for(6, 5)).start(11, "mover") for _ in range(2))
    if not before:
        tab.start(1000, "mover")
    tab.play(before)
    for typed in "2000", "11":
        tab.flow.change_target(typed)
    tab.play("rrh".removeprefix(before))
    plain.play("rrh")
    assert tab.open_review() == plain.open_review()
    assert "%" in tab.text("#verdict")
