"""A fork's edits reach the page."""

from urllib.parse import urlsplit

import pytest

from forks import ROOT, Fork, code_blocks
from stand_ins import seed_for

IMPORTS = """
@variant("Imports")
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
"""
STUCK = """@variant("Stuck", target=50, labels=["<b>1", "b", "c", "d", "e", "f"])
def stuck(roll):
    while roll.turn_total > 150: pass
    return classic(roll)"""
ADDED_HTML = """<link rel="stylesheet" href="style/mine.css" />
  <script defer src="js/mine.js"></script>
  <img src="pig.png" alt="" hidden><img src='art/my pigs/big.png' alt="" hidden>"""


@pytest.fixture(scope="module")
def edited_site(tmp_path_factory):
    """One fork with all the edits that the tests below look for, since a build is slow."""
    fork = Fork(tmp_path_factory.mktemp("edited") / "fork")
    for rule in code_blocks("README.md")[0], IMPORTS, STUCK:
        fork.append(rule)
    fork.append("from statistics import mode\nSEVEN = mode([7])", "pig_core/helper.py")

    helper = 'import sys\ndef bonus():\n    return 1 // (sys.platform != "emscripten")'
    fork.append(helper, "pig_core/house_rules.py")  # its name ends as one of the engine's does
    fork.append("from pig_core.house_rules import bonus")
    fork.append('@variant("House")\ndef house(roll):\n    return add(bonus())')

    web = fork.folder / "web"
    (web / "art/my pigs").mkdir()
    for path in "pig.png", "art/my pigs/big.png":
        (web / path).write_bytes((ROOT / "docs/table.png").read_bytes())
    fork.append("h1 { opacity: 0.5 }", "web/style/mine.css")
    fork.append('h2 { background: url("../art/my pigs/big.png") }', "web/style/base.css")
    fork.append("window.mine = 1", "web/js/mine.js")
    fork.edit("<footer", f"{ADDED_HTML}<footer", "web/index.html")
    return fork.build()


def test_a_forks_rules_are_played_with_their_imports_and_traced_to_their_module(
    seat, pages, edited_site
):
    seat.open(f"{pages.deploy(edited_site)}?seed={seed_for(5, 3, 6)}")
    seat.page.select_option("#prompt-variant", label="Lucky Three")
    assert "A 3 is worth 10" in seat.text("#prompt-help")
    assert seat.start(20).play("rrrh")["scores"] == ["21", "0"]
    assert seat.text("#name-0") == "Winner!"
    assert seat.start(variant="imports").play("r")["current"] == ["12", "0"], seat.text("#notice")
    seat.start(variant="house").play("r")
    assert "pig_core/house_rules.py, line 5" in seat.text("#notice")


def test_saving_a_file_reloads_the_page_and_a_mistake_shows_in_it(seat, fork):
    with fork.serving() as url:
        seat.open(f"{url}?seed={seed_for(5, 6)}").start(variant="classic").play("rh")
        fork.edit("BUST if 1 in", "BUST iff 1 in")
        seat.expect("body", "pig_core/variants.py, line 17, in classic")
        fork.edit("BUST iff 1 in", "BUST if 6 in")
        seat.expect("#score-0", "5")
        assert seat.wait().play("r")["active"] == [0]  # the 6 now busts
        with seat.page.expect_navigation():
            fork.append("h1 { opacity: 0.5 }", "web/style/base.css")
        assert (
            seat.wait().page.evaluate("getComputedStyle(document.querySelector('h1')).opacity")
            == "0.5"
        )
        fork.edit("<span>Pig</span>", "<span>Hog</span>", "web/index.html")
        seat.expect("h1", "Hog")
        assert seat.wait().page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_published_build_once_served_on_the_same_port_does_not_linger(
    seat, pages, fork, sample_site
):
    pages.files = {f"/{path}": content for path, content in sample_site.items()}
    url = f"http://127.0.0.1:{pages.server_port}/"
    seat.open(url).wait_offline()
    pages.stop()
    fork.edit('"Quick"', '"Edited"')
    with fork.serving(urlsplit(url).port):
        seat.page.goto(url, wait_until="commit")
        seat.expect("#prompt-variant", "Edited")


def test_html_that_a_fork_adds_works_offline(seat, pages, edited_site):
    seat.open(pages.deploy(edited_site)).wait_offline()
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    found = seat.reload().page.evaluate("""[window.mine,
      getComputedStyle(document.querySelector("h1")).opacity,
      ...[...document.querySelectorAll("body > img")].map((image) => image.naturalWidth > 0)]""")
    assert found == [1, "0.5", True, True]


def test_an_edited_engine_passes_the_deploy_gate(fork):
    fork.edit('== "emscripten"', '== "nowhere"')  # Fragile is meant to fail in the page
    fork.edit("+ game.turn_total, game.", "+ game.turn_total + 1, game.", "pig_core/game.py")
    done = fork.python("-m", "pytest", "tests/any_rules")
    assert done.returncode == 0, done.stdout


def test_an_endless_rule_is_stopped_in_the_page_and_its_game_resumes(seat, pages, edited_site):
    seat.open(f"{pages.deploy(edited_site)}?seed={seed_for(1)}")
    seat.start(200, "stuck", opponent="perfect").expect("#notice", "in stuck: it takes too long")
    assert (seat.play("r")["dice"], seat.text(".dice")) == ([1], "<b>1")
    seat.expect("#status", "Duchess rolled")
    assert (seat.reload().asking, seat.text("#variant-title")) == (False, "Stuck")
