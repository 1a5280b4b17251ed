"""Accessibility, and fitting the screen."""

import json

import pytest

from seat import violations
from stand_ins import seed_for

SCREENS = [(320, 568), (568, 320), (390, 844), (768, 1024), (1440, 900), (1920, 1080)]

_MISFITS = """(selector) => {
  const boxes = [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({visibilityProperty: true}))
    .map((element) => [element.id || element.className, element.getBoundingClientRect()]);
  const root = document.documentElement;
  const scrolls = root.scrollWidth > innerWidth || root.scrollHeight > innerHeight;
  const faults = scrolls ? ["the page scrolls"] : [];
  boxes.forEach(([name, a], index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name} is off the screen`);
    for (const [other, b] of boxes.slice(0, index))
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
          && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
        faults.push(`${name} overlaps ${other}`);
  });
  return faults;
}"""

# Text that pokes out of the screen, or of the panel, box or button that it belongs to.
_CLIPPED = """(root) => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.querySelector(root), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement, range = new Range();
    range.selectNode(text);
    if (!parent.checkVisibility({visibilityProperty: true}) || !text.data.trim()) continue;
    if (parent.closest(".unseen, h1, .current span, #roller")) continue;
    const box = range.getBoundingClientRect();
    const frame = parent.closest(".current, .panel, button, .table, dialog, html");
    const {left, right} = frame.getBoundingClientRect();
    if (box.left < left - 1 || box.right > right + 1) faults.push(text.data);
  }
  return faults;
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [SCREENS[0], SCREENS[-1]], ids=["phone", "desktop"])
def test_axe_finds_nothing(new_seat, url, scheme, size):
    seat = new_seat(color_scheme=scheme, viewport={"width": size[0], "height": size[1]})
    seat.open(f"{url}?seed={seed_for(5, 1, 6, 6)}")
    assert violations(seat) == []
    seat.start(10, "mover")
    for moves in "r", "r", "r", "rh":
        seat.play(moves)
        assert violations(seat) == []
    assert seat.table["winner"] == [1]
    seat.page.click(".btn-review")
    seat.page.click("#review summary")
    assert violations(seat) == []
    seat.page.keyboard.press("Escape")
    seat.page.click(".btn-rules")
    assert violations(seat) == []
    seat.page.keyboard.press("Escape")
    seat.start(variant="fragile").play("rrr")
    assert seat.page.is_visible("#notice")
    assert violations(seat) == []
    seat.page.click(".btn-new")
    seat.page.click("#shelf summary")
    assert violations(seat.add_players(4)) == []
    seat.start(variant="quick")
    for _ in range(6):
        seat.play("rh")
        assert violations(seat) == []
    seat.start(variant="quick", opponent="perfect").page.click(".btn-coach")
    seat.expect("#coach", "to win")
    assert violations(seat) == []


def test_everything_fits_every_screen(new_seat, url):
    seat = new_seat(reduced_motion="reduce").open(f"{url}?seed=3")
    parts = "header button, main button, .dice, .name, .score, .current, #status, .goal > *"

    def misfits(selector):
        found = []
        for width, height in SCREENS:
            seat.page.set_viewport_size({"width": width, "height": height})
            found += [(width, fault) for fault in seat.page.evaluate(_MISFITS, selector)]
        return found

    assert misfits("#prompt :is(input, select, button, h2)") == []
    seat.start(opponent="perfect").page.click(".btn-coach")
    seat.expect("#coach", "to win")
    assert misfits(f"{parts}, #coach span") == []
    seat.page.click(".btn-coach")
    for variant in "mover", "crowd":
        seat.start(1_000_000, variant, ["Wilhelmina Worthwell", "Maximilian Mmmmmmmmm"], "human")
        dice = seat.play("rhr")["dice"]
        assert misfits(parts) == []
    assert seat.page.locator(".dice").all_text_contents() == [str(face) for face in dice]
    for more in 1, 3:
        seat.page.click(".btn-new")
        seat.add_players(more).start(variant="classic").play("rhrhr")
        assert misfits(parts) == []
    seat.start(2).play("rh" * 6)
    assert misfits(f"{parts}, #winner") == []
    assert seat.page.locator(".table").bounding_box()["width"] > 1700


@pytest.mark.parametrize("text_size", ["100%", "150%", "200%"])
@pytest.mark.parametrize("more", [0, 4])
def test_large_text_and_large_numbers_stay_readable(new_seat, url, text_size, more):
    seat = new_seat(viewport={"width": 360, "height": 640}, reduced_motion="reduce").open(url)
    seat.page.add_style_tag(content=f"html {{ font-size: {text_size} }}")
    assert seat.add_players(more).page.evaluate(_CLIPPED, "#prompt") == []
    save = seat.start(1_000_000, "mover", ["W" * 20, "Maximilian Mmmmmmmmm"]).save
    save["now"] |= {"scores": [999_999] * (2 + more), "turn_total": 1_000_000, "dice": [2]}
    seat.store(json.dumps(save | {"start": save["now"]}))
    for move in "hh":  # the first catches up with the save
        seat.play(move)
        assert seat.page.evaluate(_CLIPPED, "body") == []
    assert seat.table["winner"] == [0]


def test_play_is_in_reach_with_a_keyboard_up(new_seat, url):
    seat = new_seat(viewport={"width": 568, "height": 232}).open(url)
    box = seat.page.locator("#prompt-ok").bounding_box()
    assert 0 < box["y"] < 232 - box["height"]


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_preference(new_seat, url, motion, moves):
    seat = new_seat(reduced_motion=motion).open(url).start()
    running = "document.querySelector('.btn-roll').click(), document.getAnimations().length > 0"
    assert seat.page.evaluate(running) == moves


def test_each_move_is_announced_once_repeats_included(seat, url):
    seat.open(url).start(1000, "mover")
    seat.page.evaluate("""() => {
      window.heard = [];
      for (const region of document.querySelectorAll("[role=status], [role=alert], [aria-live]"))
        new MutationObserver((changes) => changes.forEach(() => heard.push(region.textContent)))
          .observe(region, {childList: true, characterData: true, subtree: true});
    }""")
    for move in "rrhhrh":
        seat.play(move)
    seat.set_target("x")
    seat.set_target("x")
    heard = seat.page.evaluate("heard")
    assert len(heard) == 8
    assert heard[-1] != heard[-2]
    assert heard[-1].strip() == heard[-2].strip()
    active = seat.table["active"][0]
    assert seat.page.locator("[aria-current=true] h2").text_content() == f"Player {active + 1}"
