import json
import re

import pytest

from forks import DATA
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
    assert {text for key, text in seat.stored.items() if ":set-aside:" in key} == set(saves)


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
    renamed.locator("button").click()
    assert seat.asking  # it has no rules yet
    renamed.locator("select").select_option(label="Mover")
    renamed.locator("button").click()
    assert (seat.table["scores"], seat.text("#variant-title")) == (["11", "4"], "Mover")
    seat.page.click(".btn-new")
    seat.page.click("#shelf li:has-text('5 to 0') button")
    assert (seat.table, seat.asking) == (before, False)
