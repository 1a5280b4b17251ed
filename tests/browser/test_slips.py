"""Slips of the hand do no harm, when made with real taps and keys at a person's speed."""

import pytest

from seat import violations

NOTE_CLICKS = "(css) => { reached = 0; document.querySelector(css).onclick = () => (reached = 1) }"


@pytest.fixture(scope="module")
def device():
    return {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def tap(seat, selector, times=1, gap=120):
    """Tap one spot, waiting `gap` milliseconds after each tap, whatever comes under the finger."""
    box = seat.page.locator(selector).bounding_box()
    for _ in range(times):
        seat.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        seat.page.wait_for_timeout(gap)


def test_a_double_tap_on_hold_is_one_hold(playing):
    playing.settle().page.tap(".btn-roll")
    tap(playing, ".btn-hold", 2)
    assert playing.save["moves"] == "5 h"


def test_tapping_through_a_bust_does_not_roll_for_the_next_player(playing):
    playing.settle()
    tap(playing, ".btn-roll", 4, gap=60)
    assert playing.save["moves"] == "5 4 1"
    playing.page.tap(".btn-roll")
    assert playing.save["moves"] == "5 4 1 4"
    zooms = "[...document.querySelectorAll('main *')].map(e => getComputedStyle(e).touchAction)"
    assert set(playing.page.evaluate(zooms)) == {"manipulation"}


@pytest.mark.parametrize("button", ["#prompt-ok", "#prompt-cancel"])
def test_a_double_tap_on_the_prompt_does_not_reach_the_table(playing, button):
    playing.settle().page.tap(".btn-new")
    playing.page.evaluate(NOTE_CLICKS, "main")
    tap(playing, button, 2)
    assert (playing.save["moves"], playing.page.evaluate("reached")) == ("", 0)


def test_someone_who_keeps_tapping_gets_to_press_what_has_come_under_the_finger(playing):
    playing.settle()
    playing.page.evaluate(NOTE_CLICKS, "#rules")
    tap(playing, ".btn-rules", 12)
    assert playing.page.evaluate("reached") == 1


def test_a_double_tap_opens_a_sheet_and_a_later_tap_outside_closes_it(playing):
    playing.settle()
    tap(playing, ".btn-rules", 2)
    playing.page.click("#rules summary:visible")
    playing.page.evaluate("rules.scrollTop = 9999")
    assert playing.page.locator("#rules form button").bounding_box()["y"] > 0
    playing.page.touchscreen.tap(3, 300)
    playing.page.wait_for_selector("#rules", state="hidden")
    assert playing.save["moves"] == ""


def test_space_rolls_unless_hold_was_reached_by_keyboard(playing):
    playing.settle().page.click(".btn-hold")
    for key in "Space", "Tab", "Space", "PageDown", "PageUp":
        playing.settle().page.keyboard.press(key)
    assert playing.save["moves"] == "h 4 h 3 h"


def test_a_key_kept_down_is_one_press(playing):
    playing.settle()
    for _ in range(20):
        playing.page.keyboard.down("Enter")
    playing.page.keyboard.up("Enter")
    assert playing.save["moves"] == "5"


def test_cancelled_edits_are_gone_when_the_prompt_opens_again(playing):
    playing.start(variant="wild").page.click(".btn-new")
    before = playing.page.evaluate("pig.readPrompt()")
    playing.page.select_option("#prompt-variant", "mover")
    playing.show_players().page.fill("#prompt-name-0", "Cy")
    playing.page.click("#prompt-add-player")
    for key in "Escape", "n":
        playing.page.keyboard.press(key)
    assert playing.page.evaluate("pig.readPrompt()") == before | {"button": "cancel"}
    assert (before["variant"], before["seats"][0][0]) == ("wild", "Ann")


def test_the_target_field(playing):
    playing.start(variant="mover").play("rh")
    for typed, last_key, target in ("70", "Enter", "70"), ("80", "Escape", "70"):
        playing.settle().page.tap(".final-score")
        playing.page.keyboard.type(typed)
        playing.page.keyboard.press(last_key)
        assert (playing.table["target"], playing.page.input_value(".final-score")) == (
            target,
            target,
        )
        assert playing.page.locator(".final-score:focus").count() == 0
    playing.page.tap(".final-score")
    playing.page.keyboard.type("3")
    playing.page.tap(".btn-roll")
    assert (playing.table["target"], playing.table["dice"]) == ("70", [4])
    assert {3, 4} <= playing.numbers("#status")  # it tells of the refusal and of the roll


def test_a_tap_hurries_the_computer_and_its_rolls_stay_readable(playing):
    playing.start(opponent="easy").page.tap(".btn-hold")
    tap(playing, ".table", 2, gap=450)
    assert (playing.save["moves"], playing.text("#trail").split()) == ("h 4 5 h", ["4", "5"])


def test_someone_who_keeps_tapping_roll_through_the_computers_turn_gets_to_roll(playing):
    playing.start(opponent="easy").page.tap(".btn-hold")
    for _ in range(40):
        tap(playing, ".btn-roll")
        if playing.save["moves"].startswith("h 4 5 h 3"):
            break
    assert playing.save["moves"].startswith("h 4 5 h 3")


def test_a_persons_bust_stays_in_view_until_they_move_again(playing):
    playing.start(opponent="easy").settle()
    tap(playing, ".btn-roll", 4)
    assert (playing.save["moves"], playing.table["dice"]) == ("5 4 1", [1])
    assert playing.settle().page.is_visible("#last-turn-0")
    assert playing.numbers("#last-turn-0") == {9, 1}
    playing.page.tap(".btn-roll")
    assert playing.text("#last-turn-0") == ""


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_meant_for_something_else_leaves_a_computers_win_on_the_table(playing, key):
    playing.start(5, "mover", opponent="easy").play("h")
    if key == "Enter":
        playing.page.focus(".final-score")
    playing.page.wait_for_selector(".player-1-panel.winner")
    for _ in range(2):
        playing.page.keyboard.press(key)
        playing.page.wait_for_timeout(1100)
    assert playing.table["winner"] == [1]


def test_the_warning_about_a_series_is_in_sight_with_six_seats(playing):
    playing.page.tap(".btn-new")
    playing.add_players(4).start(5).play("rh")
    playing.page.tap(".btn-rematch")
    playing.page.tap(".btn-new")
    note = playing.page.locator("#prompt-note")
    box = note.bounding_box()
    assert note.text_content()
    assert (
        0
        < box["y"]
        < box["y"] + box["height"]
        < playing.page.locator("#prompt-ok").bounding_box()["y"]
        < 568
    )


def test_a_tap_on_the_dice_rolls_and_one_on_a_name_changes_the_players(playing):
    page = playing.page
    for dice in ".mascot", ".dice":
        playing.settle().page.tap(dice)
    playing.play("h")
    playing.settle().page.tap("#name-0")
    page.fill("#players input >> nth=0", "Al")
    page.select_option("#players select >> nth=1", "easy")
    assert violations(playing) == []
    page.tap("#players-done")
    playing.expect("#name-0", "Al")
    playing.expect("#score-1", "9")
    assert playing.save["moves"] == "5 4 h 4 5 h"
