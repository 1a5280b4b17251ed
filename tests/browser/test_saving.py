"""Games are kept in the browser's real storage, shared between tabs, restored and erased."""

import json

import pytest

from forks import DATA
from seat import violations
from stand_ins import seed_for

VERSION_1 = (DATA / "save-v1.json").read_text("utf-8")
RESTORE = "span > button:not(.quiet)"
DELETE, SHOW_MORE = "#earlier button.quiet", "#earlier li > button"
FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 1 << 23; size; size >>= 1)
    try {
      localStorage.setItem("x", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
}"""


def test_reopening_resumes_and_the_dice_carry_on(seat, url):
    seat.open(f"{url}?seed={seed_for(5, 'h', 4, 1, 3)}").start(60, "classic", ["Ann", "Bo"])
    lost = seat.play("rhrr")
    assert lost["dice"] == [1]
    assert seat.open(url).table == lost
    assert (seat.asking, seat.text("#name-1")) == (False, "Bo")
    assert seat.page.is_visible(".lost .dice")
    assert seat.play("r")["dice"] == [3]


def test_unusable_saves_are_set_aside_with_a_message(seat, url):
    seat.open(url)
    saves = "[" * 50_000, json.dumps("x" * 4_000_000)  # too deep, and too large for two copies
    for text in saves:
        seat.store(text)
        seat.store(text[:50_000], "settings")
        assert seat.reload().page.is_visible("#prompt-notices p")
        assert seat.start().play("r")["dice"]
    assert set(saves) <= set(seat.stored.values())


def test_two_tabs_share_one_game_and_either_can_bring_it_back(seat, new_seat, url):
    first = seat.open(f"{url}?seed={seed_for(5, 'h', 4)}")
    second = new_seat(beside=first).open(url)
    table = first.start().play("rh")
    second.expect("#prompt-note", "5")
    second.start(77)
    first.take_offer()  # to undo that
    second.expect("#score-0", "5")
    assert first.table == second.table == table
    table = second.play("rh")
    first.expect("#score-1", "4")
    assert first.table == table


def test_with_storage_full_the_game_plays_and_says_so(seat, url):
    seat.open(url).page.evaluate(FILL_STORAGE)
    assert seat.start().play("r")["dice"]
    assert seat.page.is_visible("#notice")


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
    assert seat.page.is_visible("#notice")
    seat.page.wait_for_selector("footer:not(:empty)", state="attached")
    assert seat.page.get_attribute("html", "data-offline") is None


def test_an_earlier_game_is_restored_from_the_prompt(seat, url):
    before = seat.open(f"{url}?seed={seed_for(5, 'h', 4)}").start(names=["Ann"]).play("rhr")
    seat.start(77).store(VERSION_1.replace("classic", "renamed"), "set-aside:1700000000000")
    seat.reload().page.click(".btn-new")
    seat.page.click("#earlier summary")
    ours, renamed = seat.page.locator("#earlier li").all()
    year = seat.page.evaluate("new Date().getFullYear()")
    for part in "Quick", "5", "Ann", "30", str(year):
        assert part in ours.text_content()
    renamed.locator(RESTORE).click()
    assert seat.asking  # it has no rules yet
    renamed.locator("select").select_option(label="Mover")
    renamed.locator(RESTORE).click()
    assert (seat.table["scores"], seat.text("#variant-title")) == (["11", "4"], "Mover")
    seat.page.click(".btn-new")
    seat.page.click(f"#earlier li:has-text('Ann'):has-text('30') {RESTORE}")
    assert (seat.table, seat.asking) == (before, False)


def test_a_long_list_of_earlier_games_is_drawn_as_far_as_it_is_asked_for(seat, url):
    seat.open(url).start()
    for number in range(1, 31):
        seat.store(json.dumps(json.loads(VERSION_1) | {"id": str(number)}), f"game:{number}")
    seat.page.click(".btn-new")
    seat.page.click("#earlier summary")
    restore = seat.page.locator(f"#earlier {RESTORE}")
    assert restore.count() == 12
    seat.page.click(SHOW_MORE)
    assert (restore.count(), seat.page.is_visible(SHOW_MORE)) == (30, False)
    restore.last.press("Enter")
    assert (seat.save["id"], seat.asking) == ("1", False)


def test_deleting_an_earlier_game_asks_and_back_closes_only_the_question(seat, url):
    seat.open(url).start().play("r")
    seat.start().page.click(".btn-new")
    seat.page.click("#earlier summary")
    seat.page.click(DELETE)
    assert violations(seat) == []
    seat.page.evaluate("history.back()")
    seat.page.wait_for_selector("#confirm", state="hidden")
    seat.page.click(DELETE, delay=450)
    seat.page.wait_for_timeout(450)  # so that it is no double tap
    seat.page.click("#confirm .primary")
    assert (seat.asking, seat.page.is_visible("#earlier")) == (True, False)


def test_erasing_clears_this_site_in_every_tab_and_no_other_site(seat, new_seat, url):
    theirs = {"pig:/pig-2/:settings": "{}", "theme": "dark"}
    seat.open(url).page.evaluate("(items) => void Object.assign(localStorage, items)", theirs)
    seat.page.evaluate("caches.open('pig:/pig/:solved').then(() => {})")
    seat.start(41, "wild", ["Ann"]).play("r")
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
        seat.page.click("#confirm .primary")
    assert (seat.wait().asking, other.wait().asking) == (True, True)
    assert seat.stored == theirs
    names = seat.page.evaluate("caches.keys()")
    assert ("pig:/pig/:solved" in names, "pig:/pig/:site" in names) == (False, True)
