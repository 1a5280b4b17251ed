"""The original game is played in the page: the prompt, rolling, holding and winning."""

import threading

import pytest

from pig_core import init
from seat import shown
from stand_ins import seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def test_the_first_visit_asks_over_an_empty_table_and_escape_takes_the_default(seat, url):
    seat.open(url)
    assert seat.page.is_visible("#prompt-target")
    assert seat.page.evaluate("document.querySelector('#prompt').matches(':modal')")
    assert seat.page.input_value("#prompt-variant") == "quick"
    assert seat.table == shown(init("quick"))
    assert (seat.numbers("#name-0"), seat.numbers("#name-1")) == ({1}, {2})
    seat.page.select_option("#prompt-variant", "mover")
    assert seat.text("#prompt-help") == "The target moves."
    seat.page.select_option("#prompt-variant", "classic")
    seat.page.fill("#prompt-target", "77")
    seat.page.keyboard.press("Escape")
    seat.expect(".winning-score-panel", "100")


@pytest.mark.parametrize("how", ["Escape", "Cancel"])
def test_cancelling_returns_to_the_game(playing, how):
    before = playing.play("rhr")
    playing.page.click(".btn-new")
    playing.page.fill("#prompt-target", "77")
    if how == "Escape":
        playing.page.keyboard.press("Escape")
    else:
        playing.page.click("#prompt-cancel")
    playing.page.wait_for_selector("#prompt", state="hidden")
    assert (playing.table, before["scores"]) == (before, ["5", "0"])


def test_an_answer_given_before_python_is_ready_is_kept(seat, url, pages):
    go = threading.Event()
    pages.gate = lambda path: ".wasm" not in path or go.wait(30)
    seat.page.goto(url)
    seat.page.wait_for_function("document.querySelector('#prompt progress').value > 0")
    assert seat.page.is_visible("#prompt progress")
    seat.start("1,000", "classic", ["Ann"], "easy")
    assert seat.page.get_attribute("html", "data-state") == "loading"
    assert seat.page.get_attribute(".btn-roll", "aria-disabled") == "true"
    assert seat.page.is_visible("main progress")
    assert not seat.page.is_visible("#name-1")  # which would be a wrong name
    go.set()
    assert seat.wait().table == shown(init("classic", 1000))
    assert (seat.text("#name-0"), seat.page.inner_text("#name-1")) == ("Ann", "PIP")
    assert not seat.asking


def test_a_losing_roll_stays_and_a_fast_tapper_can_tell(playing):
    colour = "getComputedStyle(document.querySelector('.btn-roll')).backgroundColor"
    playing.finish_animations()
    first_colour = playing.page.evaluate(colour)
    assert playing.play("rrr")["dice"] == [1]
    assert playing.page.is_visible(".lost .dice")
    assert (playing.numbers("#status"), "Bo" in playing.status) == ({1, 9}, True)
    playing.play("r")
    assert not playing.page.is_visible(".lost .dice")
    assert "Bo" in playing.text(".effects")
    assert (playing.numbers("#last-turn-0"), playing.text("#roller")) == ({1, 9}, "Bo")
    playing.finish_animations()
    assert playing.page.evaluate(colour) != first_colour


def test_the_banner_leaves_the_seat_that_has_just_played_in_view(playing):
    box = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
    for player in 1, 0:
        playing.play("h")
        banner = playing.page.evaluate(box, ".effects b")
        panel = playing.page.evaluate(box, f".player-{player}-panel")
        assert panel["left"] - 1 <= banner["left"] < banner["right"] <= panel["right"] + 1


def test_after_a_win_nothing_moves_until_a_new_game(playing):
    playing.start(5)
    won = playing.play("rh")
    assert (won["winner"], won["active"], won["dice"]) == ([0], [], [])
    assert playing.text("#name-0") != "Ann"  # it names the winner as such
    for key in "rh":
        playing.page.keyboard.press(key)
    assert playing.play("rh") == won
    assert playing.page.get_attribute(".btn-hold", "aria-disabled") == "true"
    assert playing.start().table == shown(init("quick"))
    assert playing.text("#name-0") == "Ann"


def test_must_roll_disables_hold(playing):
    hold = playing.start(variant="wild").settle().page.locator(".btn-hold")
    playing.play("r")
    assert hold.get_attribute("aria-disabled") == "false"
    assert playing.play("rh")["current"] == ["9", "0"]
    assert hold.get_attribute("aria-disabled") == "true"


def test_keys(playing):
    keyboard = playing.page.keyboard
    keyboard.press("n")
    playing.show_players().page.fill("#prompt-name-0", "")
    keyboard.type("rhn")
    playing.start(variant="mover")
    assert playing.text("#name-0") == "rhn"
    for keys in "Alt+r", "Shift+R", "Meta+h", "Control+h", "Alt+n":
        keyboard.press(keys)
    playing.page.focus(".final-score")
    keyboard.type("rhn")
    assert playing.table == shown(init("mover"))
    playing.settle().page.focus(".btn-hold")
    for _ in range(3):  # held down, it repeats
        keyboard.down("r")
    keyboard.up("r")
    keyboard.press("R")  # Caps Lock
    keyboard.press("h")
    assert playing.table["scores"] == ["9", "0"]
    keyboard.press("n")
    assert playing.asking
    assert playing.page.input_value("#prompt-target") == ""


def test_bad_parameters_are_ignored_with_a_message(seat, url):
    seat.open(f"{url}?seed=abc&variant=<b>&target=0")
    assert seat.page.input_value("#prompt-target") == ""
    seat.start()
    assert "variant=<b>" in seat.text("#notice")
    assert "seed=abc" in seat.text("#notice")
    assert seat.table == shown(init("quick"))


def test_titles_help_and_names_stay_text(playing):
    playing.start(variant="crowd", names=["<u>Al</u>"]).play("rh")
    playing.page.click(".btn-rules")
    assert (
        playing.text("#rules-title") == playing.text("#variant-title") == "<b>Crowd</b> & {{help}}"
    )
    assert "</script><img" in playing.text("#rules-now")
    assert "<b>Crowd</b> & {{help}}" in playing.text("#prompt-variant")
    assert playing.text("#name-0") == "<u>Al</u>"
    assert playing.page.locator("u, img[src=x]").count() == 0


def test_a_rule_that_raises_shows_its_error_and_changes_nothing(seat, url):
    before = seat.open(f"{url}?seed={seed_for(3, 6)}").start(variant="fragile").play("r")
    assert before["current"] == ["3", "0"]  # by way of `import statistics`, inside the function
    assert seat.play("r") == before
    error = seat.page.inner_text("#notice")
    for part in "fragile", "6", "ZeroDivisionError", "variants.py, line", "add(1 // 0)":
        assert part in error
    assert seat.play("rrr") != before  # another try gets other dice


def test_the_target_field_shows_where_the_rules_say_and_acts_on_enter_or_leaving(playing):
    assert not playing.page.is_visible(".final-score")
    before = playing.start(60, "mover").play("rhr")
    playing.set_target("7")
    assert playing.table == before | {"target": "7"}
    playing.page.fill(".final-score", "8 points")
    playing.page.click(".btn-hold")
    assert (playing.table["target"], playing.table["scores"]) == ("8", ["5", "4"])


def test_motion_follows_the_preference(playing):
    running = "document.querySelector('.btn-roll').click(), document.getAnimations().length > 0"
    playing.finish_animations()
    for motion, moves in ("reduce", False), ("no-preference", True):
        playing.page.emulate_media(reduced_motion=motion)
        assert playing.page.evaluate(running) == moves


def test_each_move_is_announced_once_repeats_included(playing):
    playing.start(1000, "mover")
    playing.page.evaluate("""() => {
      window.heard = [];
      for (const region of document.querySelectorAll("[role=status], [role=alert], [aria-live]"))
        new MutationObserver((changes) => changes.forEach(() => heard.push(region.textContent)))
          .observe(region, {childList: true, characterData: true, subtree: true});
    }""")
    for move in "rrhhrh":
        playing.play(move)
    playing.set_target("x")
    playing.set_target("x")
    heard = playing.page.evaluate("heard")
    assert len(heard) == 8
    assert heard[-1] != heard[-2]
    assert heard[-1].strip() == heard[-2].strip()
    active = playing.table["active"][0]
    assert playing.page.locator("[aria-current=true] h2").text_content() == ["Ann", "Bo"][active]
