"""Resuming, other tabs, and storage that fails."""

import json

import pytest

from forks import DATA
from tabs import Store, Tab, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")


def test_reopening_resumes_mid_turn_and_the_dice_carry_on():
    tab = Tab(seed=seed_for(5, 4, 1, 3)).start(60, "classic")
    before = tab.play("rhr")
    tab = tab.reload()
    assert (tab.game, tab.asking, tab.play("r").dice) == (before, False, (1,))
    assert tab.reload().play("r").dice == (3,)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (VERSION_1[:-30], "is damaged"),
        ("[" * 50_000, "is too large"),
        (json.dumps(json.loads(VERSION_1) | {"version": 99}), "newer version"),
        (VERSION_1.replace("classic", "deleted"), "(11 to 4) uses the rule set “deleted”"),
    ],
    ids=["damaged", "large", "newer", "gone"],
)
def test_an_unusable_save_is_set_aside_with_a_message(text, why):
    tab = Tab(Store(game=text, settings=text))
    assert tab.asking
    assert why in tab.notice
    assert tab.start().play("r").dice
    assert [kept for key, kept in tab.store.items() if key.startswith("set-aside:")] == [text]


def test_a_save_under_edited_rules_keeps_its_scores():
    tab = Tab(Store(game=VERSION_1.replace("classic", "wild")))
    assert tab.game.scores == (11, 4)
    assert "same scores" in tab.notice


def test_a_tab_that_missed_a_move_catches_up_before_it_writes():
    first = Tab(seed=seed_for(5, 4)).start()
    first.play("r")
    game = first.reload().play("rh")
    assert (first.play("h"), first.moves) == (game, "5 4 h")
    assert "another tab" in first.status


def test_a_game_replaced_from_another_tab_can_be_brought_back():
    first = Tab(seed=seed_for(5))
    second = first.reload()
    game = first.start().play("rh")
    second.controller.tabs.follow()
    assert "game in progress (5 to 0)" in second.note
    second.start(77)
    first.controller.tabs.follow()
    assert "Another tab started a new game" in first.notice
    first.act()
    second.controller.tabs.follow()
    assert first.game == second.game == game


def test_a_newer_tabs_save_is_not_overwritten():
    tab = Tab().start()
    tab.store["game"] = '{"version": 99}'
    assert tab.play("r").dice
    assert tab.store["game"] == '{"version": 99}'
    assert "newer version" in tab.notice


def test_with_storage_full_the_game_plays_and_says_so():
    tab = Tab()
    tab.store.room = 0
    assert tab.start().play("r").dice
    assert "can’t be saved" in tab.notice
