"""A fork's edits reach the page."""

from urllib.parse import urlsplit

from forks import Fork, code_blocks
from stand_ins import seed_for


def test_the_readmes_rule_set_is_built_and_played(seat, pages, fork):
    fork.append(code_blocks("README.md")[0])
    seat.open(f"{pages.deploy(fork.build())}?seed={seed_for(5, 3, 6)}")
    seat.page.select_option("#prompt-variant", label="Lucky Three")
    assert "A 3 is worth 10" in seat.text("#prompt-help")
    assert seat.start(20).play("rrrh")["scores"] == ["21", "0"]
    assert seat.text("#name-0") == "Winner!"


def test_any_standard_module_that_a_rule_imports_is_shipped(seat, pages, fork):
    fork.append("""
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
""")
    fork.append("from statistics import mode\nSEVEN = mode([7])", "pig_core/helper.py")
    seat.open(pages.deploy(fork.build())).start(variant="imports")
    assert seat.play("r")["current"] == ["12", "0"], seat.text("#notice")


def test_an_error_in_a_forks_own_module_is_traced_to_that_module(seat, pages, fork):
    helper = 'import sys\ndef bonus():\n    return 1 // (sys.platform != "emscripten")'
    fork.append(helper, "pig_core/house_rules.py")  # its name ends as one of the engine's does
    fork.append("from pig_core.house_rules import bonus")
    fork.append('@variant("House")\ndef house(roll):\n    return add(bonus())')
    seat.open(pages.deploy(fork.build())).start(variant="house").play("r")
    assert "pig_core/house_rules.py, line 5" in seat.text("#notice")


def test_saving_a_file_reloads_the_page_and_a_mistake_shows_in_it(seat, fork):
    with fork.serving() as url:
        seat.open(f"{url}?seed={seed_for(5, 6)}").start(variant="classic").play("rh")
        fork.edit("BUST if 1 in", "BUST iff 1 in")
        seat.expect("body", "pig_core/variants.py, line 13, in classic")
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


def test_html_that_a_fork_adds_works_offline(seat, pages, fork):
    web = fork.folder / "web"
    (web / "art/my pigs").mkdir()
    for path in "pig.png", "art/my pigs/big.png":
        (web / path).write_bytes((web / "art/icon-192.png").read_bytes())
    fork.append("h1 { opacity: 0.5 }", "web/style/mine.css")
    fork.append('h2 { background: url("../art/my pigs/big.png") }', "web/style/base.css")
    fork.append("window.mine = 1", "web/js/mine.js")
    added = """<link rel="stylesheet" href="style/mine.css" />
      <script defer src="js/mine.js"></script>
      <img src="pig.png" alt=""><img src='art/my pigs/big.png' alt=""><footer"""
    fork.edit("<footer", added, "web/index.html")
    fork.build()
    seat.open(pages.deploy(fork.build())).wait_offline()
    seat.page.context.new_cdp_session(seat.page).send("Network.clearBrowserCache")
    pages.stop()
    found = seat.reload().page.evaluate("""[window.mine,
      getComputedStyle(document.querySelector("h1")).opacity,
      ...[...document.querySelectorAll("body > img")].map((image) => image.naturalWidth)]""")
    assert found == [1, "0.5", 192, 192]


def test_what_the_guide_invites_passes_the_deploy_gate(tmp_path):
    fork = Fork(tmp_path / "fork", sample_rules=False)
    words = fork.folder / "web/pig_web/words/status.py"
    words.write_text(words.read_text("utf-8").replace('f"{who} ', 'f"Oink! {who} '), "utf-8")
    fork.edit("Roll dice", "Würfeln", "web/index.html")
    fork.edit(
        "+ game.turn_total, game.scores", "+ game.turn_total + 1, game.scores", "pig_core/game.py"
    )
    done = fork.python("-m", "pytest", "tests/any_rules")
    assert done.returncode == 0, done.stdout


def test_an_endless_rule_is_stopped_in_the_page_and_its_game_is_not_resumed(seat, pages, fork):
    fork.append("""@variant("Stuck", target=50, labels=["<b>1", "b", "c", "d", "e", "f"])
def stuck(roll):
    while roll.turn_total > 150: pass
    return classic(roll)""")
    seat.open(f"{pages.deploy(fork.build())}?seed={seed_for(1)}").start(
        200, "stuck", opponent="perfect"
    )
    seat.expect("#notice", "in stuck: it takes too long")
    assert (seat.play("r")["dice"], seat.text(".dice")) == ([1], "<b>1")
    seat.expect("#status", "Computer rolled")
    assert seat.reload().asking
    assert "froze the page" in seat.page.inner_text("#prompt")
