"""The computer, the coach and the review."""

import pytest

from pig_core import init, roll
from pig_core.solver import solve
from stand_ins import seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

LONGER_THAN_A_MOVE = 2000  # milliseconds
SOLVED = "caches.open('pig:/pig/:solved').then((cache) => cache.keys()).then((keys) => keys.length)"


def test_the_computer_plays_from_the_published_table_and_waits_for_a_dialog(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 6, 5, 4)}").start(variant="classic", opponent="perfect")
    seat.play("h")
    seat.page.keyboard.press("n")
    seat.page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save["moves"] == "h"
    seat.page.keyboard.press("Escape")
    seat.expect("#status", "Duchess banked 21")
    assert seat.text("#level-1") == "perfect"
    assert (seat.page.evaluate(SOLVED), seat.page.workers) == (0, [])


def test_tables_are_not_fetched_before_the_first_roll_is_possible(seat, url, pages):
    seat.open(url).wait_offline()
    paths = [path for path, _ in pages.sent]
    tables = [index for index, path in enumerate(paths) if "/tables-" in path]
    assert paths.index("/pig/sw.js") < min(tables)


def test_another_target_is_solved_in_the_page_and_kept(new_seat, url):
    seat = new_seat()
    seat.open(f"{url}?seed={seed_for(5)}").wait_offline()
    seat.page.evaluate("""window.levels = new Set();
      const level = document.querySelector("#level-1");
      new MutationObserver(() => levels.add(level.textContent))
        .observe(level, {childList: true})""")
    seat.start(150, "classic", opponent="perfect")
    assert seat.play("r")["current"] == ["5", "0"]
    assert seat.text("#level-1").startswith("solving")
    seat.expect("#level-1", "perfect", seconds=120)
    assert seat.page.evaluate("levels.size") > 3
    while not seat.page.evaluate(SOLVED):
        seat.page.wait_for_timeout(50)
    seat.page.add_init_script("""window.levels = new Set();
      new MutationObserver(() => levels.add(window["level-1"]?.textContent))
        .observe(document, {childList: true, subtree: true})""")
    seat.reload().expect("#level-1", "perfect")
    assert set(seat.page.evaluate("[...levels]")) <= {None, "", "solving 0%", "perfect"}


def test_a_worker_that_cant_start_is_reported_and_started_again(new_seat, url, pages):
    seat = new_seat(service_workers="block").open(f"{url}?seed={seed_for(5)}")
    pages.gate = lambda path: "numpy" not in path
    seat.start(20, "classic", opponent="perfect").expect("#notice", "could not start")
    assert seat.text("#level-1") == "approximate"
    assert seat.play("r")["current"] == ["5", "0"]
    pages.gate = lambda path: True
    seat.page.click("#notice >> text=Try again")
    seat.expect("#level-1", "perfect", seconds=60)
    assert seat.text("#notice") == ""


def test_a_worker_that_dies_in_silence_is_reported_and_the_computer_plays_on(new_seat, url):
    seat = new_seat()
    seat.page.add_init_script("""window.Worker = class extends Worker {
      constructor(...given) { super(...given); window.worker = this; }
    }""")
    seat.open(f"{url}?seed={seed_for(6, 6, 5, 4)}").start(300, "classic", opponent="perfect")
    seat.play("h")
    seat.page.wait_for_function("/solving [1-9]/.test(window['level-1'].textContent)")
    seat.page.evaluate("worker.terminate()")
    seat.expect("#notice", "The solver stopped")
    seat.expect("#status", "Duchess banked 21")
    assert (seat.text("#level-1"), seat.save["approximate"]) == ("approximate", True)


def test_a_game_resumes_when_its_tab_is_closed_during_solving(new_seat, url):
    seat = new_seat().open(f"{url}?seed={seed_for(5)}").start(300, "classic", opponent="perfect")
    table, other = seat.play("r"), new_seat(beside=seat)
    seat.expect("#level-1", "solving")
    seat.page.close()
    assert (other.open(url).table, other.asking, other.text("#notice")) == (table, False, "")


def test_the_coach_is_off_until_asked_and_shows_both_chances(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4)}").start(variant="wild")
    assert not seat.page.is_visible("#coach")
    seat.page.click(".btn-coach")
    seat.expect("#coach", "to win")
    seat.play("r")
    chances = solve("wild").chances(roll(init("wild"), 5))
    assert f"Roll: {chances.roll:.1%}" in seat.text("#coach-roll")
    assert f"Hold: {chances.hold:.1%}" in seat.text("#coach-hold")
    seat.play("r")
    assert seat.text("#coach-hold") == ""  # it must roll
    seat.reload().expect("#coach", "to win")


def test_the_review(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5, 1, 4, 6)}").start(10, names=["<i>Al", "Bo"]).play("rrr")
    assert not seat.page.is_visible(".btn-review")
    seat.reload().play("rrh")
    seat.page.click(".btn-review")
    seat.page.wait_for_selector("#review-body")
    first = solve("quick", 10).first_player_wins
    assert f"Bo’s chance to win began at {1 - first:.1%}" in seat.text("#chart-summary")
    assert seat.text("#verdict") == seat.text("#review-verdict") != ""
    assert len(seat.page.get_attribute("#chart-line", "points").split()) == 7
    assert seat.text("#review-slips li").startswith(
        f"Rolling on 11 at 0 against 0: cost {first / 6:.1%}"
        f"Holding was better: 100.0% to win, not {1 - first / 6:.1%}. Holding wins the game."
    )
    assert f"Own mistakes−{first / 6:.1%}0.0%" in seat.text("#review-causes")
    assert f"Luck of the dice−{first * 5 / 6:.1%}" in seat.text("#review-causes")
    rows = seat.page.locator("#review-faces tr").all_text_contents()
    assert rows[1:] == ["<i>Al1000113", "Bo0001012"]
    assert "Bo: Banked 100 to 10100.0%" in seat.text("#review-turns")
    assert "approximate" not in seat.text("#review-note")
