"""Resuming, other tabs, earlier games, and storage that fails."""

import json

import pytest

from forks import DATA
from pig_core import VARIANTS, add
from pig_core.rules import Variant
from pig_web.saving.earlier import KEPT
from stand_ins import Device, Tab, seed_for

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
    tab = Tab(Device(game=text, settings=text))
    assert tab.asking
    assert why in tab.notice
    assert tab.start().play("r").dice
    assert [kept for key, kept in tab.device.items() if key.startswith("set-aside:")] == [text]


def test_a_save_under_edited_rules_keeps_its_scores():
    tab = Tab(Device(game=VERSION_1.replace("classic", "wild")))
    assert tab.game.scores == (11, 4)
    assert "same scores" in tab.notice


def test_a_tab_that_missed_a_move_catches_up_before_it_writes():
    first = Tab(seed=seed_for(5, 4)).start()
    first.play("r")
    game = first.another().play("rh")
    assert (first.play("h"), first.moves) == (game, "5 4 h")
    assert "another tab" in first.status


def test_a_game_replaced_from_another_tab_can_be_brought_back():
    first = Tab(seed=seed_for(5))
    second = first.another()
    game = first.start().play("rh")
    second.wait(0)
    assert "game in progress (5 to 0)" in second.note
    second.start(77)
    first.wait(0)
    assert "Another tab started a new game" in first.notice
    first.press("Undo")
    second.wait(0)
    assert first.game == second.game == game


def test_a_newer_tabs_save_is_not_overwritten():
    tab = Tab().start()
    tab.device["game"] = '{"version": 99}'
    assert tab.play("r").dice
    assert tab.device["game"] == '{"version": 99}'
    assert "newer version" in tab.notice


def test_with_storage_full_the_game_plays_and_says_so():
    tab = Tab()
    tab.device.room = 0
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
    wild = VARIANTS.pop("wild")
    old = Tab(seed=seed_for(5, 4)).start()
    old.play("rh")
    VARIANTS["wild"] = wild
    old.another().start(variant="wild").play("h")
    newer = old.device["game"]
    game = old.play("r")
    assert (game.turn_total, old.device["game"]) == (4, newer)
    assert "newer version" in old.notice
    assert "gone" not in old.notice
    assert old.earlier() == ["Quick, 5 to 0"]
    old.page.switcher.offer_new_version(lambda: None)
    switched = old.press("Switch").reload()
    assert (switched.game.scores, switched.game.turn_total) == ((5, 0), 4)
    assert switched.earlier() == ["Wild, 0 to 0"]


def test_a_game_whose_rule_set_is_gone_goes_on_under_the_one_that_the_player_chooses():
    classic = VARIANTS.pop("classic")
    tab = Tab(Device(game=VERSION_1)).reload()
    assert tab.earlier() == ["classic, 11 to 4"]
    assert list(tab.rows[0].rule_sets) == list(VARIANTS)
    tab.restore(0, "mover")
    assert (tab.game.variant.id, tab.game.scores, tab.moves) == ("mover", (11, 4), "6 5 h 4 h 1 3")
    VARIANTS["classic"] = classic  # the original is still there for when its rules come back
    tab = tab.reload()
    assert tab.earlier() == ["Classic, 11 to 4"]
    assert tab.restore(0).game.variant is classic


@pytest.mark.parametrize("leftover", ["Undo", "row"])
@pytest.mark.parametrize("has_heard", [True, False])
def test_an_older_copy_never_overwrites_a_later_one(leftover, has_heard):
    first = Tab(seed=seed_for(5, 4, 3)).start()
    first.play("rh")
    second = first.another()
    first.start(77)
    second.wait(0).earlier()
    row, (undo,) = second.rows[0], second.notices
    game = first.press("Undo").play("rhr")
    if has_heard:
        assert (second.wait(0).rows, second.notices) == ([], [])
    undo.action() if leftover == "Undo" else row.restore("")
    assert (second.game, first.wait(0).game, first.moves) == (game, game, "5 h 4 h 3")


def test_moves_that_two_tabs_made_apart_are_both_kept():
    first = Tab(seed=seed_for(5, 4)).start()
    first.play("r")
    second = first.another()
    first.device.room = first.device.used
    first.play("r")
    first.device.room = float("inf")
    second.play("h")
    assert "played this game differently" in first.wait(0).notice
    assert (first.moves, first.press("Undo").moves) == ("5 h", "5 4")
    assert first.earlier() == ["Quick, 5 to 0"]


def test_moves_made_while_storage_was_full_are_kept_when_their_game_is_replaced():
    tab = Tab(seed=seed_for(5, 4)).start()
    tab.device.room = tab.device.used
    tab.play("rhrh")
    tab.device.room = float("inf")
    assert tab.start().reload().earlier() == ["Quick, 5 to 4"]


def test_a_finished_game_makes_way_for_unfinished_ones():
    tab = Tab(seed=seed_for(6))
    for _ in range(KEPT):
        tab.start().play("r")
    tab.start(5).play("rh")
    tab.controller.rematch()
    assert tab.earlier() == ["Quick, 0 to 0"] * KEPT
    tab.play("r")
    assert len(tab.restore(KEPT - 1).earlier()) == KEPT


def test_rows_tell_earlier_games_apart():
    tab = Tab(seed=seed_for(6)).start(5, names=["Ann"], opponent="easy")
    tab.play("rh")
    tab.controller.rematch()
    played = tab.wait().device.time
    tab.wait(86_400).start().earlier()
    assert (
        tab.rows[0].details == "Ann and Computer (easy), playing to 5. Games won before it: 1 to 0."
    )
    assert tab.rows[0].played == pytest.approx(played, abs=60)
    assert (tab.rows[1].heading, len(tab.rows)) == ("Quick, 6 to 0, finished", 2)


def test_restoring_swaps_with_the_game_on_the_table():
    tab = Tab(seed=seed_for(5)).start()
    tab.play("rh")
    tab.start(variant="wild").play("h")
    tab = tab.reload()
    assert tab.earlier() == ["Quick, 5 to 0"]
    tab.restore(0)
    assert (tab.game.scores, tab.earlier()) == ((5, 0), ["Wild, 0 to 0"])


def test_earlier_games_are_bounded_and_finished_games_make_way_first():
    tab = Tab(Device({"set-aside:1700000000000": VERSION_1}), seed=seed_for(6))
    for _ in range(3 * KEPT):
        tab.start(5).play("rh")
    assert (len(tab.earlier()), tab.earlier()[-1]) == (KEPT, "Classic, 11 to 4")


def test_a_notice_lasts_while_it_is_true_and_hides_no_graver_one():
    tab = Tab()
    tab.device.room = 0
    tab.start(5000, opponent="perfect").wait()
    graver, lesser = tab.notices
    assert ("can’t be saved" in graver.text, "approximation" in lesser.text) == (True, True)
    tab.device.room = 10_000
    tab.play("r")
    assert tab.notice == lesser.text
    lesser.dismiss()
    assert tab.notice == ""


def test_a_game_replaced_while_storage_is_full_is_listed_and_is_stored_once_there_is_room():
    tab = Tab(seed=seed_for(5, 4)).start()
    tab.device.room = tab.device.used
    tab.play("rhrh")
    assert tab.start().earlier() == ["Quick, 5 to 4"]
    tab.device.room = float("inf")
    tab.play("r")
    assert tab.reload().earlier() == ["Quick, 5 to 4"]


def test_new_game_and_undo_cost_no_earlier_game_and_nor_does_an_unplayed_rematch():
    tab = Tab(seed=seed_for(6))
    for target in range(50, 51 + KEPT):
        tab.start(target).play("r")
    tab.start().press("Undo").earlier()
    assert tab.rows[-1].details.endswith("playing to 50. Current: 6.")
    tab.start(5).play("rh")
    tab.controller.rematch()
    tab.start().play("r")
    assert (len(tab.earlier()), "playing to 51" in tab.rows[-1].details) == (KEPT, True)
