"""A game is resumed, followed by other tabs and kept for later, even when storage fails."""

import json
import re
from dataclasses import replace

import pytest

from forks import DATA
from pig_core import VARIANTS, add, rounds
from pig_core.rules import Variant
from pig_web.saving.games import FINISHED_KEPT
from stand_ins import Device, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")


def test_reopening_resumes_mid_turn_and_the_dice_carry_on():
    tab = Tab(seed=seed_for(5, "h", 4, 1, 3)).start(60, "classic")
    before = tab.play("rhr")
    tab = tab.reload()
    assert tab.status.startswith("Welcome back.")
    assert (tab.game, tab.asking, tab.play("r").dice) == (before, False, (1,))
    assert tab.reload().play("r").dice == (3,)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (VERSION_1[:-30], "is damaged"),
        ("[" * 50_000, "is too large"),
        (json.dumps(json.loads(VERSION_1) | {"version": 99}), "newer version"),
        (VERSION_1.replace("classic", "deleted"), "uses the rule set “deleted”"),
    ],
    ids=["damaged", "large", "newer", "gone"],
)
def test_an_unusable_save_is_set_aside_with_a_message(text, why):
    tab = Tab(Device(game=text, settings=text))
    assert tab.asking
    assert why in tab.notice
    assert tab.notice.endswith("It is kept under New game, in Earlier games.")
    assert tab.start().play("r").dice
    assert (tab.device["game"], len(tab.earlier()), tab.reload().notice) == (text, 1, "")


def test_a_save_under_edited_rules_keeps_its_scores():
    tab = Tab(Device(game=VERSION_1.replace("classic", "wild")))
    assert tab.game.scores == (11, 4)
    assert "moves don’t fit the rules as they are now. Play continues from the same" in tab.notice


def test_a_game_past_the_end_of_rules_that_were_shortened_speaks_of_no_tie():
    tab = Tab(seed=seed_for(5)).start(variant="two_rounds")
    tab.play("rhh")
    VARIANTS["two_rounds"] = replace(VARIANTS["two_rounds"], ending=rounds(1))
    assert "Extra round. " in tab.reload().status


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
    assert numbers_in(second.note) == [5, 0]
    second.start(77)
    first.wait(0)
    assert "Another tab started a new game" in first.notice
    first.press("replaced")
    second.wait(0)
    assert first.game == second.game == game


def test_a_newer_tabs_save_is_not_overwritten():
    tab = Tab().start()
    key = tab.device.current
    tab.device[key] = '{"version": 99}'
    assert tab.play("r").dice
    assert tab.device[key] == '{"version": 99}'
    assert "may need a newer version. This game plays on" in tab.notice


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
    assert numbers_in(tab.note) == [12, 0]
    assert tab.press("replaced").game.scores == (12, 0)


def test_an_older_tab_keeps_its_game_when_a_newer_one_starts_a_rule_set_that_it_lacks():
    wild = VARIANTS.pop("wild")
    old = Tab(seed=seed_for(5, "h", 4)).start()
    old.play("rh")
    VARIANTS["wild"] = wild
    old.another().start(variant="wild").play("h")
    newer = old.device.current
    game = old.play("r")
    assert (game.turn_total, old.device.current) == (4, newer)
    assert list(old.notices) == ["unsaved"]
    assert old.another().earlier() == [("quick", 5, 0)]
    old.updates.offer()
    switched = old.press("update").reload()
    assert (switched.game.scores, switched.game.turn_total) == ((5, 0), 4)
    assert switched.earlier() == [("wild", 0, 0)]


def test_a_game_whose_rule_set_is_gone_goes_on_under_the_one_that_the_player_chooses():
    classic = VARIANTS.pop("classic")
    tab = Tab(Device(game=VERSION_1)).reload()
    assert tab.earlier() == [("classic", 11, 4)]
    assert list(tab.rows[0].rule_sets) == list(VARIANTS)
    tab.restore(0, "mover")
    assert (tab.game.variant.id, tab.game.scores, tab.moves) == ("mover", (11, 4), "6 5 h 4 h 1 3")
    VARIANTS["classic"] = classic  # the original is still there for when its rules come back
    tab = tab.reload()
    assert tab.earlier() == [("classic", 11, 4)]
    assert tab.restore(0).game.variant is classic


@pytest.mark.parametrize("leftover", ["notice", "row"])
@pytest.mark.parametrize("has_heard", [True, False])
def test_an_older_copy_never_overwrites_a_later_one(leftover, has_heard):
    first = Tab(seed=seed_for(5, "h", 4, "h", 3)).start()
    first.play("rh")
    second = first.another()
    first.start(77)
    second.wait(0).earlier()
    row, undo = second.rows[0], second.notices["replaced"]
    game = first.press("replaced").play("rhr")
    if has_heard:
        assert (second.wait(0).rows, second.notices) == ([], {})
    if leftover == "notice":
        undo.action()
    else:
        row.restore("")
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
    assert (first.moves, first.press("replaced").moves) == ("5 h", "5 4")
    assert first.earlier() == [("quick", 5, 0)]


def test_moves_made_while_storage_was_full_are_kept_when_their_game_is_replaced():
    tab = Tab(seed=seed_for(5, "h", 4)).start()
    tab.device.room = tab.device.used
    tab.play("rhrh")
    tab.device.room = float("inf")
    assert tab.start().reload().earlier() == [("quick", 5, 4)]


def test_no_unfinished_game_is_dropped_however_many_there_are():
    tab = Tab(seed=seed_for(6))
    for _ in range(40):
        tab.start().play("r")
    assert tab.start().reload().earlier() == [("quick", 0, 0)] * 40


def test_the_game_that_was_last_played_is_listed_first_however_long_ago_it_began():
    saves = (json.dumps(json.loads(VERSION_1) | {"id": str(id)}) for id in range(50))
    tab = Tab(Device({f"game:{1000 * number}": save for number, save in enumerate(saves, 1)}))
    tab.earlier()
    tab.restore(49).wait().play("h")
    assert tab.device.current == "game:1000"
    tab.wait().start().earlier()
    assert tab.rows[0].played > 1000


def test_new_game_reads_no_more_with_a_thousand_earlier_games_and_all_are_listed():
    reads = []
    for count in 30, 1100:
        saves = (json.dumps(json.loads(VERSION_1) | {"id": str(id)}) for id in range(count))
        tab = Tab(Device({f"game:{number}": save for number, save in enumerate(saves)}))
        tab.start().play("r")
        tab.start().tap("daily")
        reads.append(tab.device.reads)
        assert len(tab.earlier()) == count + 1
    assert reads[0] == reads[1]


def test_an_earlier_game_is_deleted_only_after_asking():
    tab = Tab(seed=seed_for(5)).start()
    tab.play("rh")
    tab.start().earlier()
    tab.rows[0].delete()
    assert tab.rows[0].heading in tab.question
    assert tab.earlier() == [("quick", 5, 0)]
    tab.agree()
    assert (tab.rows, tab.notice, tab.reload().earlier()) == ([], "", [])


def test_a_game_that_another_tab_has_brought_back_is_not_deleted():
    tab = Tab(seed=seed_for(5)).start()
    game = tab.play("rh")
    tab.start().earlier()
    tab.rows[0].delete()
    other = tab.another()
    other.earlier()
    other.restore(0)
    tab.agree()
    assert tab.reload().game == game


def test_rows_tell_earlier_games_apart():
    tab = Tab(seed=seed_for(6)).start(5, names=["Ann"], opponent="easy")
    tab.play("rh")
    tab.flow.rematch()
    played = tab.wait().device.time
    tab.wait(86_400).start().earlier()
    assert tab.rows[0].details.startswith("Ann and Pip (easy), playing to 5. Games won before it:")
    assert numbers_in(tab.rows[0].details) == [5, 1, 0]
    assert tab.rows[0].played == pytest.approx(played, abs=60)
    assert len(tab.rows) == 2
    assert re.fullmatch("Quick, 6.*0, finished", tab.rows[1].heading)


def test_restoring_swaps_with_the_game_on_the_table():
    tab = Tab(seed=seed_for(5)).start()
    tab.play("rh")
    tab.start(variant="wild").play("h")
    tab = tab.reload()
    assert tab.earlier() == [("quick", 5, 0)]
    tab.restore(0)
    assert (tab.game.scores, tab.earlier()) == ((5, 0), [("wild", 0, 0)])


def test_only_the_latest_finished_games_are_kept():
    tab = Tab(Device({"set-aside:1700000000000": VERSION_1}), seed=seed_for(6))
    for _ in range(2 * FINISHED_KEPT):
        tab.start(5).play("rh")
    assert tab.earlier() == [("quick", 6, 0)] * FINISHED_KEPT + [("classic", 11, 4)]


def test_a_notice_lasts_while_it_is_true_and_hides_no_graver_one():
    tab = Tab()
    tab.device.room = 0
    tab.start(5000, opponent="perfect").wait()
    assert list(tab.notices) == ["unsaved", "unsolved"]
    tab.device.room = 10_000
    tab.play("r")
    assert list(tab.notices) == ["unsolved"]
    tab.notices["unsolved"].dismiss()
    assert tab.notice == ""


def test_a_game_replaced_while_storage_is_full_is_listed_and_is_stored_once_there_is_room():
    tab = Tab(seed=seed_for(5, "h", 4)).start()
    tab.device.room = tab.device.used
    tab.play("rhrh")
    assert tab.start().earlier() == [("quick", 5, 4)]
    tab.device.room = float("inf")
    tab.play("r")
    assert tab.reload().earlier() == [("quick", 5, 4)]


def test_switching_versions_asks_first_if_that_would_lose_moves():
    tab = Tab(seed=seed_for(5, "h", 4)).start()
    tab.device.room = tab.device.used
    tab.play("rhrh")
    tab.updates.offer()
    assert "would lose" in tab.press("update").question
    assert not tab.has_reloaded
    tab.device.room = float("inf")
    assert (tab.press("update").moves, tab.has_reloaded) == ("5 h 4 h", True)


@pytest.mark.parametrize(("moves", "at_once"), [("", True), ("r", False)])
def test_a_link_gets_its_new_version_at_once_unless_play_is_under_way(moves, at_once):
    tab = Tab(variant="newer").start()
    tab.play(moves)
    tab.updates.offer(is_for_the_link=True)
    assert tab.has_reloaded == at_once
    assert "update" in tab.notices


def test_another_tab_shows_the_record_as_it_is_after_the_game():
    first = Tab(seed=seed_for(6)).start(5, opponent="easy")
    second = first.another()
    first.play("r")
    put = first.storage.put
    # In a browser the other tab can hear of the move before the record has been written.
    first.storage.put = lambda key, text: (put(key, text), second.wait(0))[0]
    first.play("h")
    assert second.wait(0).text("#record") == first.text("#record")
    assert numbers_in(first.text("#record")) == [1, 0]


def test_storage_with_a_key_for_each_game_opens_whole():
    tab = Tab(Device(json.loads((DATA / "storage-with-pointer.json").read_text("utf-8"))))
    assert (tab.game.scores, tab.game.turn_total, tab.asking) == ((5, 0), 4, False)
    assert tab.earlier() == [("quick", 9, 0), ("classic", 11, 4)]
