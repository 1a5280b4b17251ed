"""Slips of the hand, made with real pointer and key events at a person's speed."""

import pytest

from stand_ins import seed_for

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(new_seat):
    return new_seat(**PHONE)


def tap(seat, selector, times=1, gap=120):
    box = seat.page.locator(selector).bounding_box()
    for _ in range(times):
        seat.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        seat.page.wait_for_timeout(gap)


def test_a_double_tap_on_hold_is_one_hold(phone, url):
    phone.open(f"{url}?seed={seed_for(5)}").start().page.tap(".btn-roll")
    tap(phone, ".btn-hold", 2)
    assert phone.save["moves"] == "5 h"


def test_tapping_through_a_bust_does_not_roll_for_the_next_player(phone, url):
    phone.open(f"{url}?seed={seed_for(5, 4, 1, 3)}").start().settle()
    tap(phone, ".btn-roll", 4, gap=60)
    assert phone.save["moves"] == "5 4 1"
    phone.page.tap(".btn-roll")
    assert phone.save["moves"] == "5 4 1 3"
    zooms = "[...document.querySelectorAll('main *')].map(e => getComputedStyle(e).touchAction)"
    assert set(phone.page.evaluate(zooms)) == {"manipulation"}


@pytest.mark.parametrize("button", ["#prompt-ok", "#prompt-cancel"])
def test_a_double_tap_on_the_prompt_does_not_reach_the_table(phone, url, button):
    phone.open(f"{url}?seed={seed_for(5)}").start().settle().page.tap(".btn-new")
    phone.page.evaluate("void (document.querySelector('main').onclick = () => (reached = 1))")
    tap(phone, button, 2)
    assert (phone.save["moves"], phone.page.evaluate("window.reached")) == ("", None)


def test_someone_who_keeps_tapping_gets_to_press_what_has_come_under_the_finger(phone, url):
    phone.open(url).start().settle()
    phone.page.evaluate("void (document.querySelector('#rules').onclick = () => (reached = 1))")
    tap(phone, ".btn-rules", 12)
    assert phone.page.evaluate("window.reached") == 1


def test_a_double_tap_opens_a_sheet_and_a_later_tap_outside_closes_it(phone, url):
    phone.open(url).start().settle()
    tap(phone, ".btn-rules", 2)
    phone.page.click("#rules summary:visible")
    phone.page.evaluate("rules.scrollTop = 9999")
    assert phone.page.locator("#rules form button").bounding_box()["y"] > 0
    phone.page.touchscreen.tap(3, 300)
    phone.page.wait_for_selector("#rules", state="hidden")
    assert phone.save["moves"] == ""


def test_space_rolls_unless_hold_was_reached_by_keyboard(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4, 3)}").start().page.click(".btn-hold")
    for key in "Space", "Tab", "Space", "PageDown", "PageUp":
        seat.settle().page.keyboard.press(key)
    assert seat.save["moves"] == "h 5 h 4 h"


def test_a_key_kept_down_is_one_press(seat, url):
    seat.open(f"{url}?seed={seed_for(5)}").start().settle()
    for _ in range(20):
        seat.page.keyboard.down("Enter")
    seat.page.keyboard.up("Enter")
    assert seat.save["moves"] == "5"


def test_cancelled_edits_are_gone_when_the_prompt_opens_again(seat, url):
    seat.open(url).start(variant="wild", names=["Ann"]).page.click(".btn-new")
    before = seat.page.evaluate("pig.readPrompt()")
    seat.page.select_option("#prompt-variant", "mover")
    seat.show_players().page.fill("#prompt-name-0", "Cy")
    seat.page.click("#prompt-add-player")
    for key in "Escape", "n":
        seat.page.keyboard.press(key)
    assert seat.page.evaluate("pig.readPrompt()") == before | {"button": "cancel"}
    assert (before["variant"], before["seats"][0][0]) == ("wild", "Ann")


def test_the_target_field(phone, url):
    phone.open(f"{url}?seed={seed_for(6, 5)}").start(variant="mover").play("rh")
    for typed, last_key, target in ("70", "Enter", "70"), ("80", "Escape", "70"):
        phone.settle().page.tap(".final-score")
        phone.page.keyboard.type(typed)
        phone.page.keyboard.press(last_key)
        assert (phone.table["target"], phone.page.input_value(".final-score")) == (target, target)
        assert phone.page.locator(".final-score:focus").count() == 0
    phone.page.tap(".final-score")
    phone.page.keyboard.type("4")
    phone.page.tap(".btn-roll")
    assert "4 is not above both scores. Player 2 rolled a 5" in phone.status


def test_a_tap_hurries_the_computer_and_its_rolls_stay_readable(phone, url):
    phone.open(f"{url}?seed={seed_for(2, 3, 4)}").start(opponent="easy").page.tap(".btn-hold")
    tap(phone, ".table", 3, gap=450)
    assert (phone.save["moves"], phone.text("#trail").split()) == ("h 2 3 4 h", ["2", "3", "4"])


def test_someone_who_keeps_tapping_roll_through_the_computers_turn_gets_to_roll(phone, url):
    phone.open(f"{url}?seed={seed_for(4, 5, 3)}").start(opponent="easy").page.tap(".btn-hold")
    for _ in range(40):
        tap(phone, ".btn-roll")
        if phone.save["moves"].startswith("h 4 5 h 3"):
            break
    assert phone.save["moves"] == "h 4 5 h 3"


def test_a_persons_bust_stays_in_view_until_they_move_again(phone, url):
    phone.open(f"{url}?seed={seed_for(5, 1, 4, 5, 3)}").start(opponent="easy").settle()
    tap(phone, ".btn-roll", 3)
    assert (phone.save["moves"], phone.table["dice"]) == ("5 1", [1])
    assert phone.settle().page.inner_text("#last-turn-0") == "Lost 5 (rolled 1)"
    phone.page.tap(".btn-roll")
    assert phone.text("#last-turn-0") == ""


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_meant_for_something_else_leaves_a_computers_win_on_the_table(seat, url, key):
    seat.open(f"{url}?seed={seed_for(6)}").start(5, "mover", opponent="easy").play("h")
    if key == "Enter":
        seat.page.focus(".final-score")
    seat.expect("#status", "Pip wins")
    for _ in range(2):
        seat.page.keyboard.press(key)
        seat.page.wait_for_timeout(1100)
    assert seat.table["winner"] == [1]


def test_the_warning_about_a_series_is_in_sight_with_six_seats(phone, url):
    phone.open(f"{url}?seed={seed_for(6)}").add_players(4).start(5).play("rh")
    phone.page.tap(".btn-rematch")
    phone.page.tap(".btn-new")
    note = phone.page.locator("#prompt-note")
    box = note.bounding_box()
    assert "ends the series" in note.text_content()
    assert (
        0
        < box["y"]
        < box["y"] + box["height"]
        < phone.page.locator("#prompt-ok").bounding_box()["y"]
        < 568
    )
