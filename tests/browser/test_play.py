import threading

import pytest

from pig_core import init
from seat import shown
from stand_ins import seed_for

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
    pages.gate = lambda path: ".wasm" not in path or go.wait(30)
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
    assert (seat.text("#last-turn-0"), seat.text("#roller")) == ("Lost 6 (rolled 1)", "Player 2")
    assert seat.page.evaluate(colour) != first_colour


def test_the_banner_leaves_the_seat_that_has_just_played_in_view(seat, url):
    seat.open(url).start()
    box = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
    for player in 1, 0:
        seat.play("h")
        banner = seat.page.evaluate(box, ".effects b")
        panel = seat.page.evaluate(box, f".player-{player}-panel")
        assert panel["left"] - 1 <= banner["left"] < banner["right"] <= panel["right"] + 1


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
    seat.show_players().page.focus("#prompt-name-0")
    keyboard.type("rhn")
    seat.start(variant="mover")
    assert seat.text("#name-0") == "rhn"
    for keys in "Alt+r", "Shift+R", "Meta+h", "Control+h", "Alt+n":
        keyboard.press(keys)
    seat.page.focus(".final-score")
    keyboard.type("rhn")
    assert seat.table == shown(init("mover"))
    seat.settle().page.focus(".btn-hold")
    for _ in range(3):  # held down, it repeats
        keyboard.down("r")
    keyboard.up("r")
    keyboard.press("R")  # Caps Lock
    keyboard.press("h")
    assert seat.table["scores"] == ["11", "0"]
    keyboard.press("n")
    assert seat.asking
    assert seat.page.input_value("#prompt-target") == ""


def test_bad_parameters_are_ignored_with_a_message(seat, url):
    seat.open(f"{url}?seed=abc&variant=<b>&target=0")
    assert seat.page.input_value("#prompt-target") == ""
    seat.start()
    assert "Ignored ?variant=<b>" in seat.text("#notice")
    assert "Ignored ?seed=abc" in seat.text("#notice")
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


def test_the_target_field_shows_where_the_rules_say_and_acts_on_enter_or_leaving(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5)}").start()
    assert not seat.page.is_visible(".final-score")
    before = seat.start(60, "mover").play("rhr")
    seat.set_target("7")
    assert seat.table == before | {"target": "7"}
    seat.page.fill(".final-score", "8 points")
    seat.page.click(".btn-hold")
    assert (seat.table["target"], seat.table["scores"]) == ("8", ["6", "5"])
