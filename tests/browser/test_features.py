"""A fork can delete features, add the tour's three changes, and see its own errors on the page."""

import re
import shutil
import subprocess

import pytest

from forks import DATA, ROOT, code_blocks
from pig_core import init
from pig_game.build import features
from stand_ins import read_link

HANDLER = """
    @when("dblclick", "h1")
    def fail_after_a_roll(event: Any) -> None:
        page.match.play(page.match.throw())
        raise KeyError("from a handler")

    async def fail_later() -> None:
        raise KeyError("from a task")

    when("dblclick", "#status")(lambda event: page.browser.clock.start(fail_later()))
    _connect_the_target_field(page)
"""


def delete(fork, names):
    main = fork.folder / "web/pig_web/main.py"
    lines = rf'(?m)^    "({"|".join(names)})",.*\n'
    main.write_text(re.sub(lines, "", main.read_text("utf-8")), "utf-8")
    for name in names:
        shutil.rmtree(main.parent / name, ignore_errors=True)


def test_without_three_features_a_game_plays_and_their_saves_open(fork, seat, sample_rules):
    delete(fork, ["daily", "challenge", "classroom"])
    with fork.serving() as url:
        seat.open(url + "?daily")
        assert seat.page.locator("#prompt-daily, #prompt-class, #challenge, #pots").count() == 0
        assert seat.start(10).play_out(init("quick", 10)).winner is not None
        seat.expect("#verdict", "%")
        seat.store((DATA / "save-v3-challenge.json").read_text("utf-8"))
        assert seat.reload().table["scores"] == ["0", "11", "4"]


def test_with_no_features_at_all_a_game_plays_and_errors_show(fork, seat, sample_rules):
    delete(fork, features.listed())
    fork.edit("    _connect_the_target_field(page)\n", HANDLER, "web/pig_web/game/view/controls.py")
    with fork.serving() as url:
        seat.open(url + "?seed=1")
        assert seat.page.locator("header button").count() == 2  # New game and Rules
        assert seat.start(10).play_out(init("quick", 10)).winner is not None
        assert seat.start(10).table["dice"] == []
        seat.page.dblclick("h1")
        seat.expect("#notice", "KeyError: 'from a handler'\npig_web/game/view/controls.py, line")
        assert seat.table["dice"] == seat.save["now"]["dice"] != []
        seat.errors.pop()
        seat.page.dblclick("#status")
        seat.expect("#notice", "from a task")


@pytest.mark.upstream  # a fork may have made these very changes
def test_the_tours_changes_apply_and_pass_their_tests(fork):
    diffs = code_blocks("docs/tour.md", "diff")
    for diff in diffs:
        subprocess.run(["git", "apply", "-p0"], cwd=fork.folder, input=diff.encode(), check=True)
    tests = re.findall(r"check\.py (tests/\S+\.py)", (ROOT / "docs/tour.md").read_text("utf-8"))
    assert len(diffs) == len(tests) == 3
    for command in ["pytest", *tests], ["ruff", "check"], ["ruff", "format", "--check"]:
        done = fork.python("-m", *command)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "link",
    [
        "?variant=wild&target=1,000&opponent=easy&first=1&seed=-5",
        "?variant=gone&target=0&opponent=me&first=2&seed=x&beat=1,x",
        "?variant=quick&target=9&seats=human,easy,perfect&first=2&beat=9,0,1",
        "?seats=human,human,human,human,human,human,easy&target=1000001&daily",
        "?variant=mine~12&seats=human,bold~12#code=eA",
        "?variant=mine~12&seats=human",
        "?daily=2024-02-29",
        "?daily=2023-02-29",
        "?daily=2999-01-01",
    ],
)
def test_the_stand_in_reads_a_link_as_the_page_does(new_seat, url, sample_rules, link):
    page = new_seat().page
    page.route("**/*.xz", lambda route: None)  # Python is not needed
    page.goto(url + link)
    query, _, fragment = link[1:].partition("#")
    settings = dict(pair.partition("=")[::2] for pair in query.split("&"))
    expected, read = read_link(settings, f"#{fragment}"), page.evaluate("pig.link")
    assert {name: read[name] for name in expected} == expected
