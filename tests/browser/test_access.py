"""Accessibility, and fitting the screen."""

import pytest

from forks import ROOT
from pig_game.build import npm
from tabs import seed_for

SCREENS = [(320, 568), (568, 320), (390, 844), (768, 1024), (1440, 900)]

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


def violations(seat):
    page = seat.page
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=npm.install(ROOT / "tests") / "axe-core/axe.min.js")
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    found = page.evaluate("axe.run()")["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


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
