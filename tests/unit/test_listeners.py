"""What a feature can rely on: its data is saved, and its errors show and spoil nothing else."""

import json

import pytest

from forks import DATA
from stand_ins import Device, Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def broken(*given):
    return 1 / 0


@pytest.mark.parametrize("listeners", ["changed", "describe"])
def test_a_listeners_error_is_shown_and_the_move_is_still_saved_and_drawn(listeners):
    tab = Tab(seed=seed_for(5, "h", 4, 3)).start(opponent="easy").wait()
    tab.errors = []
    getattr(tab.page.listeners, listeners).insert(0, broken)
    tab.play("rh")
    assert (tab.game.scores, tab.moves, tab.scene.seat_texts["level"]) == (
        (5, 0),
        "5 h",
        ["", "easy"],
    )
    assert "ZeroDivisionError" in tab.notice
    assert tab.wait(2).moves.startswith("5 h 4")


def test_after_an_error_in_a_handler_the_table_catches_up():
    tab = Tab(seed=seed_for(5)).start()
    tab.errors = []
    tab.match.play(tab.match.throw())  # as a handler might, before it fails
    tab.page.failed(KeyError("oops"))
    assert tab.game.turn_total == 5
    assert tab.moves == "5"
    assert "KeyError: 'oops'" in tab.notice


def test_extras_are_saved_with_an_edit_and_a_rematch_starts_without_them():
    tab = Tab(seed=seed_for(6)).start(5)
    other = tab.another()
    tab.match.extras["mine"] = [1, "two"]
    tab.page.show_edit()
    assert other.wait().match.extras["mine"] == tab.reload().match.extras["mine"] == [1, "two"]
    other.play("rh")
    other.flow.rematch()
    assert "mine" not in other.match.extras


def test_an_extra_may_not_take_the_name_of_a_saves_own_field():
    tab = Tab(seed=seed_for(6)).start()
    tab.errors = []
    tab.match.extras["wins"] = 3
    tab.play("r")
    assert "ValueError" in tab.notice
    assert "wins" in tab.notice


@pytest.mark.parametrize("junk", [None, "x", -1, 10**30, [1], [1, 2, "3"], {"a": 1}, 2.5])
@pytest.mark.parametrize("field", ["daily", "to_beat", "for_a_class"])
def test_junk_in_a_features_field_spoils_no_game(field, junk):
    save = json.loads((DATA / "save-v3-dated.json").read_text("utf-8")) | {field: junk}
    tab = Tab(Device(game=json.dumps(save)))
    assert (tab.game.scores, tab.text("#last-turn"), tab.notice) == ((0, 11, 4), "", "")
    assert len(tab.start().earlier()) == 1


def test_a_save_with_a_hold_taken_back_opens_whole():
    tab = Tab(Device(game=(DATA / "save-v3-taken-back.json").read_text("utf-8")))
    assert (tab.match.taken_back, tab.game.turn_total, tab.scene.is_personal) == (1, 5, False)
