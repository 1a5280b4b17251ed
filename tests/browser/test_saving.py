import json
import re

import pytest

from forks import DATA
from seat import violations
from stand_ins import seed_for

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")
FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 1 << 23; size; size >>= 1)
    try {
      localStorage.setItem("x", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
}"""


def test_reopening_resumes_mid_turn_and_the_dice_carry_on(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 4, 1, 3)}").start(60, "classic", ["Ann", "Bo"])
    before = seat.play("rhr")
    assert seat.open(url).table == before
    assert not seat.asking
    assert seat.text("#name-1") == "Bo"
    lost = seat.play("r")
    assert lost["dice"] == [1]
    assert seat.reload().table == lost
    assert seat.page.is_visible(".lost .dice")
    assert seat.play("r")["dice"] == [3]


def test_after_a_win_the_prompt_remembers_names_and_rules_but_not_the_target(seat, url):
    seat.open(f"{url}?seed={seed_for(5)}").start(5, "wild", ["Ann", "Bo"]).play("rh")
    seat.reload().page.click(".btn-new")
    values = [
        seat.page.input_value(f"#prompt-{n}") for n in ("target", "variant", "name-0", "name-1")
    ]
    assert values == ["", "wild", "Ann", "Bo"]


def test_a_version_1_save_opens(seat, url):
    seat.open(url).store(VERSION_1)
    table = seat.reload().table
    assert (table["scores"], table["current"], table["dice"]) == (["11", "4"], ["0", "3"], [3])
    assert seat.text("#name-0") == "Zoë"
    assert not seat.page.is_visible("#notice")


def test_unusable_saves_are_set_aside_with_a_message(seat, url):
    seat.open(url)
    saves = {
        "[" * 50_000: "is too large",
        json.dumps("x" * 4_000_000): "is too large",  # too large for two copies to fit
    }
    for text, why in saves.items():
        seat.store(text)
        seat.store(text[:50_000], "settings")
        assert seat.reload().asking
        assert why in seat.page.inner_text("#prompt")
        assert seat.start().play("r")["dice"]
    assert set(saves) <= set(seat.stored.values())


def test_two_tabs_share_one_game_and_either_can_bring_it_back(new_seat, url):
    first = new_seat().open(f"{url}?seed={seed_for(5, 4)}")
    second = new_seat(beside=first).open(url)
    table = first.start().play("rh")
    second.expect("#prompt-note", "game in progress (5 to 0)")
    second.start(77)
    first.expect("#notice", "Another tab started a new game")
    first.page.click("#notice >> text=Undo")
    second.expect("#score-0", "5")
    assert first.table == second.table == table
    table = second.play("rh")
    first.expect("#score-1", "4")
    assert (first.table, "another tab" in first.status) == (table, True)


def test_with_storage_full_the_game_plays_and_says_so(seat, url):
    seat.open(url).page.evaluate(FILL_STORAGE)
    assert seat.start().play("r")["dice"]
    assert "can’t be saved" in seat.page.inner_text("#notice")


@pytest.mark.parametrize("getter", ["throw new DOMException('no', 'SecurityError')", "return null"])
def test_with_storage_blocked_the_game_plays_and_says_so(new_seat, url, getter):
    seat = new_seat()
    seat.page.add_init_script(f"""
      const blocked = {{get() {{ {getter} }}, configurable: true}};
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(window, name, blocked);
      Object.defineProperty(navigator, "serviceWorker", blocked);
    """)
    assert seat.open(url).start().play("r")["dice"]
    assert "can’t be saved" in seat.page.inner_text("#notice")
    seat.expect("footer", "Not kept for offline play")
    assert seat.page.get_attribute("html", "data-offline") is None


def test_an_earlier_game_is_restored_from_the_prompt(seat, url):
    before = seat.open(f"{url}?seed={seed_for(5, 4)}").start(names=["Ann"]).play("rhr")
    seat.start(77).store(VERSION_1.replace("classic", "renamed"), "set-aside:1700000000000")
    seat.reload().page.click(".btn-new")
    seat.page.click("#shelf summary")
    ours, renamed = seat.page.locator("#shelf li").all()
    year = seat.page.evaluate("new Date().getFullYear()")
    assert re.match(rf"Quick, 5 to 0Ann and Player 2, playing to 30\..*{year}", ours.text_content())
    renamed.get_by_text("Restore").click()
    assert seat.asking  # it has no rules yet
    renamed.locator("select").select_option(label="Mover")
    renamed.get_by_text("Restore").click()
    assert (seat.table["scores"], seat.text("#variant-title")) == (["11", "4"], "Mover")
    seat.page.click(".btn-new")
    seat.page.click("#shelf li:has-text('5 to 0') >> text=Restore")
    assert (seat.table, seat.asking) == (before, False)


def test_a_long_list_of_earlier_games_is_drawn_as_far_as_it_is_asked_for(seat, url):
    seat.open(url).start()
    for number in range(1, 31):
        seat.store(json.dumps(json.loads(VERSION_1) | {"id": str(number)}), f"game:{number}")
    seat.page.click(".btn-new")
    seat.page.click("#shelf summary")
    restore = seat.page.locator("#shelf >> text=Restore")
    assert restore.count() == 12
    seat.page.click("#shelf >> text=Show more")
    assert (restore.count(), "Show more" in seat.text("#shelf")) == (30, False)
    restore.last.press("Enter")
    assert (seat.save["id"], seat.asking) == ("1", False)


def test_deleting_an_earlier_game_asks_and_back_closes_only_the_question(seat, url):
    seat.open(url).start().play("r")
    seat.start().page.click(".btn-new")
    seat.page.click("#shelf summary")
    seat.page.click("#shelf >> text=Delete")
    assert violations(seat) == []
    seat.page.evaluate("history.back()")
    seat.page.wait_for_selector("#confirm", state="hidden")
    seat.page.click("#shelf >> text=Delete", delay=450)
    seat.page.wait_for_timeout(450)  # so that it is no double tap
    seat.page.click("#confirm button:has-text('Delete')")
    assert (seat.asking, seat.page.is_visible("#shelf")) == (True, False)


def test_erasing_clears_this_site_in_every_tab_and_no_other_site(new_seat, url, pages, sample_site):
    seat = new_seat().open(pages.deploy(sample_site, "pig-2")).start(42, names=["Bo"])
    theirs = seat.stored
    seat.open(url).wait_offline().start(41, "wild", ["Ann"], "perfect").play("r")
    seat.expect("#level-1", "perfect")
    seat.store("def mine(): pass", "draft:1")
    other = new_seat(beside=seat).open(url)
    seat.page.click(".btn-rules")
    seat.page.click(".btn-erase")
    seat.page.keyboard.press("Enter")  # which is Cancel
    assert "Ann" in str(seat.stored)
    seat.page.wait_for_timeout(450)
    seat.page.click(".btn-erase")
    seat.page.wait_for_timeout(450)
    with seat.page.expect_navigation(), other.page.expect_navigation():
        seat.page.click("#confirm button:has-text('Erase')")
    assert (seat.wait().asking, other.wait().text("#name-0")) == (True, "Player 1")
    assert seat.stored == theirs
    names = seat.page.evaluate("caches.keys()")
    assert ("pig:/pig/:solved" in names, "pig:/pig/:site" in names) == (False, True)
