"""The computer, the coach and the review."""

import pytest

from pig_core import hold, init, roll
from pig_core.solver import solve
from seat import seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")

LONGER_THAN_A_MOVE = 2000  # milliseconds
SOLVED = "caches.open('pig:/pig/:solved').then((cache) => cache.keys()).then((keys) => keys.length)"


def test_each_side_moves_only_for_itself_with_the_same_dice(seat, url):
    seat.open(f"{url}?seed={seed_for(3, 5, 4)}")
    assert seat.page.input_value("#prompt-opponent") == "human"
    seat.start(opponent="easy").page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save["moves"] == ""
    seat.play("rhrhrr")
    assert seat.save["moves"] == "3 h"
    assert seat.page.get_attribute(".btn-roll", "aria-disabled") == "true"
    seat.expect("#status", "Computer rolled a 5")
    seat.expect("#status", "Computer banked 9")
    seat.page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save["moves"] == "3 h 5 4 h"


def test_the_perfect_player_makes_the_solvers_moves(seat, url, pages):
    seat.open(f"{url}?seed={seed_for(6, 6, 5, 4)}").start(variant="classic", opponent="perfect")
    seat.play("h")
    seat.expect("#status", "Computer banked")
    assert seat.text("#level") == "perfect"
    assert seat.page.evaluate(SOLVED) == 0  # the published table was used
    game, solution = hold(init("classic")), solve("classic")
    for move in seat.save["moves"].split()[1:]:
        assert solution.chances(game).says_roll(game) == (move != "h")
        game = hold(game) if move == "h" else roll(game, int(move))
    assert game.scores == (0, 21)


def test_tables_are_not_fetched_before_the_first_roll_is_possible(seat, url, pages):
    seat.open(url).wait_offline()
    paths = [path for path, _ in pages.sent]
    tables = [index for index, path in enumerate(paths) if "/tables/" in path]
    assert paths.index("/pig/sw.js") < min(tables)


def test_reload_new_game_and_a_new_target_in_the_middle_of_its_turn(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4, 6)}").start(40, "mover", opponent="perfect").play("h")
    seat.expect("#current-1", "5")
    seat.page.keyboard.press("n")
    paused = seat.save
    seat.page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save == paused
    seat.reload().expect("#current-1", "9")
    seat.set_target("9")
    seat.expect("#name-1", "Winner!")
    assert seat.save["moves"].startswith("h 5 4")
    assert seat.save["moves"].endswith("t9 h")

    seat.start(opponent="steady").play("h")
    seat.start(opponent="human").play("h")
    seat.page.wait_for_timeout(LONGER_THAN_A_MOVE)
    assert seat.save["moves"] == "h"


def test_another_target_is_solved_in_the_page_and_kept(seat, url):
    seat.open(f"{url}?seed={seed_for(5)}").wait_offline()
    seat.page.evaluate("""window.levels = new Set();
      new MutationObserver(() => levels.add(level.textContent))
        .observe(level, {childList: true})""")
    seat.start(200, "classic", opponent="perfect")
    assert seat.play("r")["current"] == ["5", "0"]
    assert seat.text("#level").startswith("solving")
    seat.expect("#level", "perfect", seconds=120)
    assert seat.page.evaluate("levels.size") > 10
    seat.page.add_init_script("""window.levels = new Set();
      new MutationObserver(() => levels.add(window.level?.textContent))
        .observe(document, {childList: true, subtree: true})""")
    seat.reload().expect("#level", "perfect")
    assert set(seat.page.evaluate("[...levels]")) <= {None, "", "solving 0%", "perfect"}


@pytest.mark.parametrize(("variant", "target"), [("classic", 5000), ("fragile", 20)])
def test_what_cannot_be_solved_is_approximated_and_never_called_perfect(seat, url, variant, target):
    seat.open(f"{url}?seed={seed_for(5, 1)}").start(target, variant, opponent="perfect")
    seat.page.click(".btn-coach")
    seat.expect("#coach-roll", "about")
    assert "approximation" in seat.text("#notice")
    assert seat.text("#level") == "approximate"
    assert "perfect" not in seat.page.inner_text("body").lower()
    seat.play("h")
    seat.expect("#status", "Computer rolled a 1 and lost 5")


def test_a_strategy_that_fails_in_play_says_so_and_holds(seat, url):
    seat.open(url).start(opponent="brittle").play("h")
    seat.expect("#notice", "brittle failed")
    seat.expect("#status", "Computer passed")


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
    assert len(seat.page.get_attribute("#chart-line", "points").split()) == 7
    assert seat.text("#review-slips") == (
        "<i>Al rolled with 11 this turn, at 0 against 0."
        f" Holding was better: 100.0% to win, not {1 - first / 6:.1%}."
    )
    assert f"<i>Al’s choices+{first / 6:.1%}" in seat.text("#review-causes")
    assert f"Luck of the dice+{first * 5 / 6:.1%}" in seat.text("#review-causes")
    rows = seat.page.locator("#review-faces tr").all_text_contents()
    assert rows[1:7] == ["110", "200", "300", "401", "510", "611"]
    assert "Bo: banked 100 to 10100.0%" in seat.text("#review-turns")
    assert seat.text("#review-note") == ""


def test_a_review_past_the_limit_says_that_it_is_approximate(seat, url):
    seat.open(f"{url}?seed={seed_for(6, 5)}").start(5000, "mover").play("r")
    seat.set_target("11")
    seat.play("rh")
    seat.page.click(".btn-review")
    seat.expect("#review-causes", "Changes of target")
    assert "approximate" in seat.text("#review-note")
