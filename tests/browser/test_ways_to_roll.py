"""Choosing dice, dice that are set aside and a rule set's own button, with real taps and keys."""

import base64

import pytest

from forks import code_blocks
from layout import CLIPPED, COVERED, MISFITS, SCREENS, SMALL_TEXT
from seat import violations

pytestmark = pytest.mark.upstream

PARTS = "main button, .dice, .name, .score, #status, #set-aside, #coach span"


@pytest.fixture
def phone(new_seat):
    return new_seat(viewport={"width": 320, "height": 568}, has_touch=True, reduced_motion="reduce")


def misfits(seat):
    found = []
    for width, height in SCREENS:
        seat.page.set_viewport_size({"width": width, "height": height})
        faults = seat.page.evaluate(MISFITS, PARTS) + seat.page.evaluate(SMALL_TEXT)
        faults += seat.page.evaluate(CLIPPED, "main") + seat.page.evaluate(COVERED, ".table")
        found += [(width, fault) for fault in faults]
    return found


def test_hog_is_played_by_tap_and_by_key(phone, pages, real_site):
    page = phone.open(pages.deploy(real_site) + "?seed=3").start(variant="hog").settle().page
    assert (phone.text("#dice-count"), page.is_visible(".btn-hold")) == ("5", False)
    page.get_by_role("button", name="3 dice").tap()
    page.tap(".btn-roll")
    assert len(phone.table["dice"]) == 3
    phone.settle().page.keyboard.press("0")
    assert page.get_by_role("button", pressed=True).get_attribute("aria-label") == "10 dice"
    page.keyboard.press("r")
    assert (len(phone.table["dice"]), phone.text("#dice-count")) == (10, "3")
    assert min(die.bounding_box()["width"] for die in page.locator(".dice").all()) >= 24
    page.tap(".btn-coach")
    phone.expect("#coach-more", "✓")
    assert page.locator("#dice-choice .better").count() == 1
    assert violations(phone) == []
    assert misfits(phone) == []
    assert page.workers == []  # its solution comes with the site

    page.click(".btn-rules")
    page.click(".btn-odds")
    phone.expect("#odds-note", "nothing to hold")


def test_dice_that_are_set_aside_fit_and_are_spoken(phone, pages, real_site):
    phone.open(pages.deploy(real_site) + "?seed=3").start(variant="stop_or_go").settle()
    set_aside = 0
    for _ in range(2):
        phone.page.tap(".btn-roll")
        assert len(phone.table["dice"]) == 10 - set_aside
        set_aside = min(phone.numbers("#set-aside"))
        assert phone.page.get_by_role("button", name=f"Roll {10 - set_aside:g} dice").is_visible()
        assert violations(phone) == []
        assert misfits(phone) == []


def test_the_cookbooks_gambler_goes_from_the_workshop_to_the_table(phone, pages, real_site):
    (text,) = (block for block in code_blocks("docs/cookbook.md") if "buttons=" in block)
    code = base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")
    page = phone.open(f"{pages.deploy(real_site)}?seed=3#code={code}").page
    page.click("#workshop-accept")
    phone.expect("#workshop-result", "54.05%")
    page.click("#workshop-play")
    phone.settle()
    assert page.get_attribute(".btn-extra", "aria-disabled") == "true"
    page.tap(".btn-roll")
    assert violations(phone) == []
    assert misfits(phone) == []
    page.tap(".btn-extra")
    assert phone.save["moves"].split()[1].startswith("1:")
