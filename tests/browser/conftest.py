"""Two fixtures that save time: a page that stays open, and one fork with many edits."""

import pytest

from forks import ROOT, Fork, code_blocks
from seat import Seat
from stand_ins import seed_for

RULES = """
@variant("Added")
def added(roll):
    import csv
    return add(50)

@variant("Imports", target=20)
def imports(roll):
    import datetime, importlib, warnings
    from decimal import Decimal
    from xml.etree import ElementTree
    from pig_core.helper import SEVEN

    warnings.warn("an error path")
    day = datetime.datetime.strptime("3 May 2020", "%d %B %Y").day
    half = importlib.import_module("fractions").Fraction(1, 2)
    one = len(ElementTree.fromstring("<a><b/></a>"))
    return add(int(Decimal(day) + SEVEN) + int(half * 2) + one)

from pig_core.house_rules import bonus

@variant("House", target=5)
def house(roll):
    return add(bonus())

@variant("Stuck", target=50, labels=["<b>1", "b", "c", "d", "e", "f"])
def stuck(roll):
    while roll.turn_total > 150: pass
    return classic(roll)

@variant("Skunk", dice=2, ending=rounds(5))
def skunk(roll):
    return classic(roll)

@variant("Ten", dice=2, ending=rounds(10))
def ten_rounds(roll):
    return BUST if 1 in roll.faces else add(10)
"""
ADDED_HTML = """<link rel="stylesheet" href="style/mine.css" />
  <script defer src="js/mine.js"></script>
  <img src="pig.png" alt="" hidden><img src='art/my pigs/big.png' alt="" hidden>"""


@pytest.fixture(scope="session")
def edited_site(tmp_path_factory):
    """Builds the sample site with all the edits that tests look for, since each build is slow."""
    fork = Fork(tmp_path_factory.mktemp("edited") / "fork")
    fork.append(code_blocks("README.md")[0])
    fork.append(RULES)
    fork.append("from statistics import mode\nSEVEN = mode([7])", "pig_core/helper.py")
    helper = 'import sys\ndef bonus():\n    return 1 // (sys.platform != "emscripten")'
    fork.append(helper, "pig_core/house_rules.py")  # its name ends as one of the engine's does

    web = fork.folder / "web"
    (web / "art/my pigs").mkdir()
    for path in "pig.png", "art/my pigs/big.png":
        (web / path).write_bytes((ROOT / "docs/table.png").read_bytes())
    fork.append("h1 { opacity: 0.5 }", "web/style/mine.css")
    fork.append('h1 { background: url("../art/my pigs/big.png") }', "web/style/base.css")
    fork.append("window.mine = 1", "web/js/mine.js")
    fork.edit("<footer", f"{ADDED_HTML}<footer", "web/index.html")
    return fork.build()


@pytest.fixture(scope="module")
def device():
    """Gives Playwright's options for `playing`. A module may define its own."""
    return {}


@pytest.fixture(scope="session")
def usual_seed():
    return seed_for(5, 4, 1, 4, 5, "h", 3)


@pytest.fixture(scope="module")
def open_seat(browser, shared_url, device, usual_seed):
    with browser.new_context(service_workers="block", **device) as profile:
        yield Seat(profile.new_page()).open(f"{shared_url}?seed={usual_seed}")


@pytest.fixture
def playing(open_seat):
    """Starts a game of Quick for two people. In every game the first turn's dice fall 5, 4, 1,
    the second's 4, 5 and the third's 3.

    Starting Python takes longer than most tests, so the tests of a module share this page, and its
    storage. A test that reloads the page, or changes it for good, must use `seat`.
    """
    close = "document.querySelectorAll('dialog[open]:not(#prompt)').forEach((each) => each.close())"
    open_seat.page.evaluate(close)
    if not open_seat.asking:
        open_seat.page.dispatch_event(".btn-new", "click")
    open_seat.show_players()
    while open_seat.page.locator("#prompt .seat").count() > 2:
        open_seat.page.press("#prompt-remove-2", "Enter")
    open_seat.add_players(2 - open_seat.page.locator("#prompt .seat").count())
    yield open_seat.start(variant="quick", opponent="human", names=["Ann", "Bo"])
    errors, open_seat.errors[:] = open_seat.errors[:], []
    assert errors == []
