import threading

import pytest

from pig_core import init
from seat import seed_for, shown

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_the_first_visit_asks_over_an_empty_table(seat, url):
    seat.open(url)
    assert seat.text("#prompt h2") == "What should the winning score be?"
    assert seat.page.evaluate("document.querySelector('#prompt').matches(':modal')")
    assert seat.page.input_value("#prompt-variant") == "quick"
    assert seat.table == shown(init("quick"))
    assert [seat.text("#name-0"), seat.text("#name-1")] == ["Player 1", "Player 2"]
    seat.page.select_option("#prompt-variant", "mover")
    assert seat.text("#prompt-help") == "The target moves."


def test_the_prompts_readings(seat, url):
    seat.open(url)
    for typed, target, said in [
        ("", 30, "First to 30 wins."),
        (" 42 ", 42, "First to 42 wins."),
        ("50abc", 50, "“50abc” reads as 50"),
        ("1 000", 1000, "reads as 1000"),
        ("٥٠", 50, "reads as 50"),
        ("<i>x</i>", 30, "“<i>x</i>” does not start with a number, so first to 30"),
        ("-5", 30, "less than 1"),
        ("9" * 5000, 30, "more than 1,000,000"),
    ]:
        assert seat.start(typed).table == shown(init("quick", target))
        assert said in seat.status
        assert not seat.asking
    assert seat.start("abc", "classic").table["target"] == "100"


@pytest.mark.parametrize("how", ["Escape", "Cancel"])
def test_cancelling_takes_the_default_or_returns_to_the_game(seat, url, how):
    def cancel():
        seat.page.fill("#prompt-target", "77")
        if how == "Escape":
            seat.page.keyboard.press("Escape")
        else:
            seat.page.click("#prompt-cancel")
        seat.page.wait_for_selector("#prompt", state="hidden")

    seat.open(f"{url}?variant=classic&seed={seed_for(5, 4)}")
    cancel()
    assert seat.table["target"] == "100"
    before = seat.play("rhr")
    seat.page.click(".btn-new")
    cancel()
    assert seat.table == before
    assert before["scores"] == ["5", "0"]


def test_an_answer_given_before_python_is_ready_is_kept(seat, url, pages):
    go = threading.Event()
    pages.gate = lambda path: not path.endswith(".wasm") or go.wait(30)
    seat.page.goto(url)
    seat.page.wait_for_function("document.querySelector('#prompt progress').value > 0")
    assert seat.page.is_visible("#prompt progress")
    seat.start("1,000", "classic", ["Ann"])
    assert seat.page.get_attribute("html", "data-state") == "loading"
    assert seat.page.get_attribute(".btn-roll", "aria-disabled") == "true"
    assert seat.page.is_visible("main progress")
    go.set()
    assert seat.wait().table == shown(init("classic", 1000))
    assert seat.text("#name-0") == "Ann"
    assert not seat.asking


def test_a_losing_roll_stays_and_a_fast_tapper_can_tell(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 1, 3)}").start()
    colour = "getComputedStyle(document.querySelector('.btn-roll')).backgroundColor"
    first_colour = seat.page.evaluate(colour)
    assert seat.play("rr")["dice"] == [1]
    assert seat.page.is_visible(".lost .dice")
    assert seat.status == "Player 1 rolled a 1 and lost 6. Player 2’s turn."
    seat.play("r")
    assert not seat.page.is_visible(".lost .dice")
    assert seat.text(".effects") == "Player 2’s turn"
    assert (seat.text("#last-turn-0"), seat.text("#roller")) == ("Lost 6", "Player 2")
    assert seat.page.evaluate(colour) != first_colour


def test_after_a_win_nothing_moves_until_a_new_game(seat, url):
    seat.open(f"{url}?seed={seed_for(6)}").start(5)
    won = seat.play("rh")
    assert (won["winner"], won["active"], won["dice"]) == ([0], [], [])
    assert seat.text("#name-0") == "Winner!"
    for key in "rh":
        seat.page.keyboard.press(key)
    assert seat.play("rh") == won
    assert seat.page.get_attribute(".btn-hold", "aria-disabled") == "true"
    assert seat.start().table == shown(init("quick"))
    assert seat.text("#name-0") == "Player 1"


def test_must_roll_disables_hold(seat, url):
    seat.open(f"{url}?seed={seed_for(4, 5)}").start(variant="wild")
    assert seat.play("rh")["current"] == ["4", "0"]
    assert seat.page.get_attribute(".btn-hold", "aria-disabled") == "true"
    assert seat.play("rh")["scores"] == ["9", "0"]


def test_keys(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5)}")
    keyboard = seat.page.keyboard
    seat.page.focus("#prompt-name-0")
    keyboard.type("rhn")
    seat.start(variant="mover")
    assert seat.text("#name-0") == "rhn"
    for keys in "Alt+r", "Shift+R", "Meta+h", "Control+h", "Alt+n":
        keyboard.press(keys)
    seat.page.focus(".final-score")
    keyboard.type("rhn")
    assert seat.table == shown(init("mover"))
    seat.page.focus(".btn-hold")
    for _ in range(3):  # held down, it repeats
        keyboard.down("r")
    keyboard.up("r")
    keyboard.press("R")  # Caps Lock
    keyboard.press("h")
    assert seat.table["scores"] == ["11", "0"]
    keyboard.press("n")
    assert seat.asking
    assert seat.page.input_value("#prompt-target") == ""


def test_fast_taps_each_make_one_move_and_never_zoom(new_seat, url):
    phone = new_seat(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    phone.open(url).start(1000)
    box = phone.page.locator(".btn-roll").bounding_box()
    for _ in range(30):
        phone.page.touchscreen.tap(box["x"] + 40, box["y"] + 20)
    assert len(phone.save["moves"].split()) == 30
    zooms = "[...document.querySelectorAll('main *')].map(e => getComputedStyle(e).touchAction)"
    assert set(phone.page.evaluate(zooms)) == {"manipulation"}


def test_the_target_can_be_moved_only_where_the_rules_say(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5)}").start()
    assert not seat.page.is_visible(".final-score")
    before = seat.start(60, "mover").play("rhr")
    for typed, target, said in [
        ("7", 7, "The winning score is now 7."),
        ("6", 7, "stays 7: 6 is not above both scores"),
        ("many", 7, "“many” does not start with a number. The winning score stays 7."),
        ("0", 7, "less than 1"),
        ("", 100, "now 100"),
    ]:
        seat.set_target(typed)
        assert seat.table == before | {"target": str(target)}
        assert said in seat.status
    seat.page.fill(".final-score", "8 points")
    seat.page.click(".btn-hold")
    assert (seat.table["target"], seat.table["scores"]) == ("8", ["6", "5"])


def test_dice_repeat_only_with_a_seed(new_seat, url):
    def dice(query):
        seat = new_seat().open(url + query).start(1000)
        seat.play("r" * 30)
        return seat.save["moves"]

    assert dice("?seed=7") == dice("?seed=7")
    assert dice("") != dice("")


def test_bad_parameters_are_ignored_with_a_message(seat, url):
    seat.open(f"{url}?seed=abc&variant=<b>").start()
    assert "Ignored ?variant=<b>" in seat.status
    assert "Ignored ?seed=abc" in seat.status
    assert seat.table == shown(init("quick"))


def test_titles_help_and_names_stay_text(seat, url):
    seat.open(url).start(variant="crowd", names=["<u>Al</u>"]).play("rh")
    seat.page.click(".btn-rules")
    assert seat.text("#rules-title") == seat.text("#variant-title") == "<b>Crowd</b> & {{help}}"
    assert "</script><img" in seat.text("#rules-now")
    assert "<b>Crowd</b> & {{help}}" in seat.text("#prompt-variant")
    assert seat.text("#name-0") == "<u>Al</u>"
    assert seat.page.locator("u, img[src=x]").count() == 0


def test_a_rule_that_raises_shows_its_error_and_changes_nothing(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 6, 3)}").start(variant="fragile")
    before = seat.play("r")
    assert before["current"] == ["5", "0"]  # by way of `import statistics`, inside the function
    assert seat.play("r") == before
    error = seat.page.inner_text("#notice")
    for part in "fragile", "roll of 6", "ZeroDivisionError", "variants.py, line", "add(1 // 0)":
        assert part in error
    assert seat.play("r")["current"] == ["8", "0"]
