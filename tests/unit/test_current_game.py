"""Resuming, other tabs, and storage that fails."""

import json

import pytest

from forks import DATA
from pig_core import VARIANTS, add
from pig_core.rules import Variant
from pig_web.saving.earlier import KEPT
from stand_ins import Store, Tab, seed_for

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
    first.press("Undo")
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


def test_a_game_whose_moves_were_dropped_by_an_edit_is_still_guarded():
    tab = Tab(seed=seed_for(6, 6)).start(variant="classic")
    tab.play("rrh")

    def classic(roll):
        return add(2 * sum(roll.faces))

    VARIANTS["classic"] = Variant(classic, "Classic")
    tab = tab.reload().start()
    assert "game in progress (12 to 0)" in tab.note
    assert tab.press("Undo").game.scores == (12, 0)


def test_an_older_tab_keeps_its_game_when_a_newer_one_starts_a_rule_set_that_it_lacks():
    old = Tab(seed=seed_for(5, 4)).start()
    old.play("rh")
    old.reload().start(variant="wild").play("h")
    newer = old.store["game"]
    wild = VARIANTS.pop("wild")
    game = old.play("r")
    assert (game.turn_total, old.store["game"]) == (4, newer)
    assert "newer version" in old.notice
    assert "gone" not in old.notice
    assert old.earlier() == ["Quick, 5 to 0"]
    old.controller.tabs.offer_new_version(lambda: VARIANTS.update(wild=wild))
    switched = old.press("Switch").reload()
    assert switched.game == game
    assert "Wild, 0 to 0" in switched.earlier()


@pytest.mark.parametrize("name_returns", [True, False])
def test_a_game_set_aside_by_a_rename_can_be_restored_after_a_reload(name_returns):
    classic = VARIANTS.pop("classic")

    def classic_pig(roll):
        return classic.rule(roll)

    VARIANTS["classic_pig"] = Variant(classic_pig, "Renamed")
    tab = Tab(Store(game=VERSION_1))
    if name_returns:
        VARIANTS["classic"] = classic
    tab = tab.reload()
    assert "11 to 4" in tab.earlier()[0]
    tab.restore(0)
    assert (tab.game.scores, tab.moves) == ((11, 4), "6 5 h 4 h 1 3")
    assert tab.game.variant.id == ("classic" if name_returns else "classic_pig")
    assert ("goes on as Renamed" in tab.notice, tab.earlier()) == (not name_returns, [])


def test_restoring_swaps_with_the_game_on_the_table():
    tab = Tab(seed=seed_for(5)).start()
    tab.play("rh")
    tab.start(variant="wild").play("h")
    tab = tab.reload()
    assert tab.earlier() == ["Quick, 5 to 0"]
    tab.restore(0)
    assert (tab.game.scores, tab.earlier()) == ((5, 0), ["Wild, 0 to 0"])


def test_the_shelf_is_bounded_and_finished_games_make_way_first():
    tab = Tab(Store({"set-aside:1700000000000": VERSION_1}), seed=seed_for(6))
    for _ in range(3 * KEPT):
        tab.start(5).play("rh")
    assert (len(tab.earlier()), tab.earlier()[-1]) == (KEPT, "Classic, 11 to 4")


def test_a_notice_lasts_while_it_is_true_and_hides_no_graver_one():
    tab = Tab()
    tab.store.room = 0
    tab.start(5000, opponent="perfect").wait()
    graver, lesser = tab.notices
    assert ("can’t be saved" in graver.text, "approximation" in lesser.text) == (True, True)
    tab.store.room = 10_000
    tab.play("r")
    assert tab.notice == lesser.text
    lesser.dismiss()
    assert tab.notice == ""
