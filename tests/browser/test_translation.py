"""A translated fork shows no English, and its longer words fit."""

import re

import pytest

from layout import CLIPPED, COVERED, MISFITS, SCREENS
from stand_ins import seed_for
from translation import foreign, translate

# The prompt's menus are left out, as rule sets and strategies are worded in their own two files.
_READ = """() => [
  document.title,
  ...[...document.querySelectorAll("header, main, footer, dialog[open]")].map((e) => e.innerText),
  ...[...document.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel),
].join(" ")"""


def test_no_english_is_left_and_longer_words_fit(new_seat, pages, fork):
    translate(fork)
    fork.edit("+ game.turn_total, game.", "+ game.turn_total // 2, game.", "pig_core/game.py")
    fork.variants.write_text(
        "from pig_core import BUST, add, variant\n"
        '@variant("Ω", movable_target=True)\n'
        'def ω(roll):\n    "Ω."\n    return BUST if 1 in roll.faces else add(sum(roll.faces))',
        "utf-8",
    )
    (fork.folder / "pig_core/strategies.py").write_text("")
    seat = new_seat(reduced_motion="reduce", locale="el", permissions=["clipboard-write"])
    seat.open(f"{pages.deploy(fork.build())}?seed={seed_for(6, 4, 'h', 5, 1, 6)}").wait_offline()

    def check(root="body", parts="header button, main button, .dice, .name, #status, .goal > *"):
        text = seat.page.evaluate(_READ)
        assert re.findall(r"[A-Za-z]{2,}", text.replace("Pig", "")) == []
        for width, height in SCREENS:
            seat.page.set_viewport_size({"width": width, "height": height})
            assert seat.page.evaluate(CLIPPED, root) == [], width
            assert not parts or seat.page.evaluate(MISFITS, parts) == [], width

    check("#prompt", "#prompt :is(input, select, .actions button, h2)")
    seat.start("8!", names=["Ζωή"], opponent="perfect").expect("#level-1", foreign("perfect"))
    check(parts="")
    seat.page.click(".btn-coach")
    assert seat.play("rr")["current"] == ["10", "0"]
    assert seat.numbers("#stake") == {5}
    check(parts="")
    seat.page.click(".btn-coach")
    seat.set_target("?")
    check()
    assert seat.play("h")["scores"] == ["5", "0"]
    seat.page.wait_for_selector(".player-0-panel.active")
    assert seat.play("rh")["winner"] == [0]
    assert seat.page.get_attribute("#score-1", "data-was") == "0"
    seat.page.click(".btn-share")
    seat.page.wait_for_selector("#status small")
    check()
    for button, sheet in (".btn-review", "#review-body"), (".btn-rules", "#rules-now"):
        seat.page.click(button)
        seat.page.wait_for_selector(sheet)
        seat.page.evaluate("document.querySelectorAll('details').forEach((e) => (e.open = true))")
        check("dialog[open]", parts="")
        seat.page.keyboard.press("Escape")
    seat.start().play("r")
    seat.start()
    check(parts="")
    seat.page.click(".btn-new")
    check("#prompt", parts="")


@pytest.mark.upstream  # a sentence that a fork has reworded is English, and may be longer
def test_spanish_fits_a_small_phone_with_the_icon_in_view(new_seat, pages, fork):
    fork.edit('lang="en"', 'lang="es"', "web/index.html")
    phone = {"width": 320, "height": 568}
    seat = new_seat(viewport=phone, reduced_motion="reduce", service_workers="block")
    seat.open(f"{pages.deploy(fork.build())}?seed={seed_for(5)}").page.click("#prompt-computer")
    seat.page.click(".btn-coach")
    seat.play("r")
    seat.expect("#coach-roll", "%")
    assert re.search(r"\d,\d\s%", seat.text("#coach"))
    assert seat.numbers("#status") == {5}
    header, logo, icon = (
        seat.page.locator(part).bounding_box() for part in ("header", "h1 img", ".btn-hold svg")
    )
    assert (header["height"] < 50, logo["width"] >= 30, icon["width"] >= 18) == (True, True, True)
    assert seat.page.evaluate(COVERED, "body") == []
