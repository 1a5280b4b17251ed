"""The computer, the coach and the review work in the page, with the worker that solves."""

import re

import pytest

from pig_core import init, roll
from pig_core.solver import solve
from stand_ins import seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

LONGER_THAN_A_MOVE = 2000  # milliseconds
SOLVED = "caches.open('pig:/pig/:solved').then((cache) => cache.keys()).then((keys) => keys.length)"


def test_the_computer_plays_from_the_published_solution_and_waits_for_a_dialog(seat, url):
    seat.open(f"{url}?seed={seed_for('h', 6, 6, 5, 4)}").start(
        variant="classic", opponent="perfect"
    )
    seat.play("h")
    seat.page.keyboard.press("n")
    seat.page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save["moves"] == "h"
    seat.page.keyboard.press("Escape")
    seat.expect("#score-1", "21")
    assert seat.text("#level-1") == "perfect"
    assert (seat.page.evaluate(SOLVED), seat.page.workers) == (0, [])


def test_another_target_is_solved_in_the_page_and_kept(seat, url):
    seat.open(f"{url}?seed={seed_for(5)}")
    seat.page.evaluate("""window.levels = new Set();
      const level = document.querySelector("#level-1");
      new MutationObserver(() => levels.add(level.textContent))
        .observe(level, {childList: true})""")
    seat.start(150, "classic", opponent="perfect")
    assert seat.play("r")["current"] == ["5", "0"]
    assert "%" in seat.text("#level-1")
    seat.expect("#level-1", "perfect", seconds=120)
    assert seat.page.evaluate("levels.size") > 3
    while not seat.page.evaluate(SOLVED):
        seat.page.wait_for_timeout(50)
    seat.page.add_init_script("""window.levels = new Set();
      new MutationObserver(() => levels.add(window["level-1"]?.textContent))
        .observe(document, {childList: true, subtree: true})""")
    seat.reload().expect("#level-1", "perfect")
    assert not re.search("[1-9]", seat.page.evaluate("[...levels].join()"))  # no progress


def test_a_worker_that_cant_start_or_dies_in_silence_is_reported(new_seat, url, pages):
    seat = new_seat(service_workers="block")
    seat.page.clock.install()
    seat.page.add_init_script("""window.Worker = class extends Worker {
      constructor(...given) { super(...given); window.worker = this; }
    }""")
    seat.open(f"{url}?seed={seed_for(6, 'h', 6, 6, 5, 4)}")
    pages.gate = lambda path: "numpy" not in path
    seat.start(20, "classic", opponent="perfect").page.wait_for_selector("#notice")
    assert (seat.text("#level-1") != "perfect", seat.numbers("#level-1")) == (True, set())
    assert seat.play("r")["current"] == ["6", "0"]
    pages.gate = lambda path: True
    seat.take_offer()
    seat.expect("#level-1", "perfect", seconds=60)
    assert seat.text("#notice") == ""

    seat.start(300).play("h")
    seat.page.wait_for_function(
        "/[1-9]/.test(window['level-1'].textContent) && !worker.terminate()"
    )
    seat.page.clock.run_for(20_000)
    seat.page.wait_for_selector("#notice")
    seat.expect("#score-1", "21")  # the computer plays on
    assert seat.save["approximate"]


def test_a_game_resumes_when_its_tab_is_closed_during_solving(seat, new_seat, url):
    seat.open(f"{url}?seed={seed_for(5)}").start(300, "classic", opponent="perfect")
    table, other = seat.play("r"), new_seat(beside=seat)
    seat.expect("#level-1", "%")
    seat.page.close()
    assert (other.open(url).table, other.asking, other.text("#notice")) == (table, False, "")


def test_the_coach_is_off_until_asked_and_shows_both_chances(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4)}").start(variant="wild")
    assert not seat.page.is_visible("#coach")
    seat.page.click(".btn-coach")
    seat.expect("#coach-roll", "%")
    seat.play("r")
    chances = solve("wild").chances(roll(init("wild"), 5))
    assert f"{chances.roll:.1%}" in seat.text("#coach-roll")
    assert f"{chances.hold:.1%}" in seat.text("#coach-hold")
    seat.play("r")
    assert seat.text("#coach-hold") == ""  # it must roll
    seat.reload().expect("#coach-roll", "%")


def test_the_review(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5, 1, 4, 6)}").start(10, names=["<i>Al", "Bo"]).play("rrr")
    assert not seat.page.is_visible(".btn-review")
    seat.play("rrh")
    seat.page.click(".btn-review")
    seat.page.wait_for_selector("#review-body")
    first = solve("quick", 10).first_player_wins
    assert f"{1 - first:.1%}" in seat.text("#chart-summary")
    assert seat.text("#verdict") == seat.text("#review-verdict") != ""
    assert len(seat.page.get_attribute("#chart-line", "points").split()) == 7
    for figure in f"{first / 6:.1%}", "100.0%", f"{1 - first / 6:.1%}":  # of rolling on 11
        assert figure in seat.text("#review-costly li")
    for figure in f"−{first / 6:.1%}0.0%", f"−{first * 5 / 6:.1%}":  # mistakes, and luck
        assert figure in seat.text("#review-causes")
    rows = seat.page.locator("#review-faces tr").all_text_contents()
    assert rows[1:] == ["<i>Al1000113", "Bo0001012"]
    last_turn = seat.text("#review-turns tr >> nth=-1")
    assert ("Bo" in last_turn, last_turn.endswith("100.0%")) == (True, True)
